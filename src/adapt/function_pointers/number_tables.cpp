#include "adapt/function_pointers/number_tables.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Operator.h>

#include "legalize/constants.h"

namespace ocl2spv::adapt::pointers {
namespace {

using llvm::Constant;

/// Gives constants the same bytes with integers in place of all pointers.
class IntegerImages {
 public:
  explicit IntegerImages(const llvm::Module& module)
      : layout_(module.getDataLayout()), word_(layout_.getIntPtrType(module.getContext())) {}

  /// Null for a constant that holds a true address.
  Constant* of(Constant* constant) {
    if (const auto known = images_.find(constant); known != images_.end()) return known->second;
    Constant* image = make(constant);
    return images_[constant] = image;
  }

 private:
  llvm::Type* typeFor(llvm::Type* type) {
    if (type->isPtrOrPtrVectorTy()) return type->getWithNewType(word_);
    if (!type->isAggregateType()) return type;
    if (llvm::Type* known = types_.lookup(type)) return known;
    llvm::SmallVector<llvm::Type*> parts;
    for (llvm::Type* part : type->subtypes()) parts.push_back(typeFor(part));
    if (type->isArrayTy()) return types_[type] = llvm::ArrayType::get(parts.front(), type->getArrayNumElements());
    return types_[type] =
               llvm::StructType::get(type->getContext(), parts, llvm::cast<llvm::StructType>(type)->isPacked());
  }

  Constant* numberIn(const Constant& pointer) const {
    llvm::APInt offset(word_->getBitWidth(), 0);
    const llvm::Value* base = pointer.stripAndAccumulateConstantOffsets(layout_, offset, /*AllowNonInbounds=*/true);
    if (llvm::Operator::getOpcode(base) != llvm::Instruction::IntToPtr) return nullptr;
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(llvm::cast<llvm::User>(base)->getOperand(0));
    if (number == nullptr || number->getType() != word_) return nullptr;
    return llvm::ConstantInt::get(word_, number->getValue() + offset);
  }

  Constant* make(Constant* constant) {
    llvm::Type* type = typeFor(constant->getType());
    if (type == constant->getType()) return constant;
    if (llvm::isa<llvm::UndefValue>(constant) || constant->isNullValue()) return Constant::getNullValue(type);
    if (llvm::isa<llvm::ConstantExpr>(constant)) return type == word_ ? numberIn(*constant) : nullptr;
    if (!llvm::isa<llvm::ConstantAggregate>(constant)) return nullptr;
    llvm::SmallVector<Constant*> members;
    for (llvm::Value* member : constant->operand_values()) {
      if (members.emplace_back(of(llvm::cast<Constant>(member))) == nullptr) return nullptr;
    }
    if (type->isVectorTy()) return llvm::ConstantVector::get(members);
    return type->isArrayTy() ? llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), members)
                             : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), members);
  }

  const llvm::DataLayout& layout_;
  llvm::IntegerType* word_;
  llvm::DenseMap<Constant*, Constant*> images_;
  llvm::DenseMap<llvm::Type*, llvm::Type*> types_;
};

}  // namespace

void unpackNumberTables(const llvm::Module& module, llvm::ArrayRef<Constant*> pointers) {
  llvm::SetVector<Constant*> holders(pointers.begin(), pointers.end());
  llvm::SetVector<llvm::GlobalVariable*> variables;
  llvm::SetVector<llvm::Function*> functions;
  for (std::size_t i = 0; i < holders.size(); ++i) {
    Constant* holder = holders[i];
    for (llvm::User* user : holder->users()) {
      if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(user)) variables.insert(variable);
      if (llvm::isa<llvm::ConstantAggregate, llvm::ConstantExpr>(user)) holders.insert(llvm::cast<Constant>(user));
      auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      if (instruction != nullptr && llvm::isa<llvm::ConstantAggregate>(holder))
        functions.insert(instruction->getFunction());
    }
  }
  IntegerImages images(module);
  for (llvm::GlobalVariable* variable : variables) {
    if (Constant* image = images.of(variable->getInitializer())) variable->replaceInitializer(image);
  }
  const auto isTable = [&](const Constant* constant) {
    return llvm::isa<llvm::ConstantAggregate>(constant) && holders.contains(constant);
  };
  for (llvm::Function* function : functions) legalize::computeConstants(*function, isTable);
}

}  // namespace ocl2spv::adapt::pointers
