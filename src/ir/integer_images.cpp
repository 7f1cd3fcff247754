#include "ir/integer_images.h"

#include <llvm/IR/Operator.h>

#include <utility>

namespace ocl2spv::ir {

IntegerImages::IntegerImages(const llvm::Module& module, Addresses addresses)
    : layout_(module.getDataLayout()),
      word_(layout_.getIntPtrType(module.getContext())),
      addresses_(std::move(addresses)) {}

Constant* IntegerImages::of(Constant* constant) {
  if (const auto known = images_.find(constant); known != images_.end()) return known->second;
  Constant* image = make(constant);
  return images_[constant] = image;
}

Type* IntegerImages::typeFor(Type* type) {
  if (type->isPtrOrPtrVectorTy()) return type->getWithNewType(word_);
  if (!type->isAggregateType()) return type;
  if (Type* known = types_.lookup(type)) return known;
  llvm::SmallVector<Type*> parts;
  for (Type* part : type->subtypes()) parts.push_back(typeFor(part));
  if (llvm::equal(parts, type->subtypes())) return types_[type] = type;
  if (type->isArrayTy()) return types_[type] = llvm::ArrayType::get(parts.front(), type->getArrayNumElements());
  return types_[type] =
             llvm::StructType::get(type->getContext(), parts, llvm::cast<llvm::StructType>(type)->isPacked());
}

Constant* IntegerImages::numberIn(const Constant& pointer) const {
  llvm::APInt offset(word_->getBitWidth(), 0);
  const Value* base = pointer.stripAndAccumulateConstantOffsets(layout_, offset, /*AllowNonInbounds=*/true);
  if (llvm::isa<llvm::ConstantPointerNull>(base)) return ConstantInt::get(word_, offset);
  if (addresses_.contains(base)) return ConstantInt::get(word_, offset + addresses_.at(base));
  if (llvm::Operator::getOpcode(base) != Instruction::IntToPtr) return nullptr;
  const auto* number = llvm::dyn_cast<ConstantInt>(llvm::cast<llvm::User>(base)->getOperand(0));
  if (number == nullptr || number->getType() != word_) return nullptr;
  return ConstantInt::get(word_, number->getValue() + offset);
}

Constant* IntegerImages::make(Constant* constant) {
  Type* type = typeFor(constant->getType());
  if (type == constant->getType()) return constant;
  if (llvm::isa<llvm::UndefValue>(constant) || constant->isNullValue()) return Constant::getNullValue(type);
  if (constant->getType()->isPointerTy()) return numberIn(*constant);
  if (!llvm::isa<llvm::ConstantAggregate>(constant)) return nullptr;
  llvm::SmallVector<Constant*> members;
  for (Value* member : constant->operand_values()) {
    if (members.emplace_back(of(llvm::cast<Constant>(member))) == nullptr) return nullptr;
  }
  if (type->isVectorTy()) return llvm::ConstantVector::get(members);
  return type->isArrayTy() ? llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), members)
                           : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), members);
}

}  // namespace ocl2spv::ir
