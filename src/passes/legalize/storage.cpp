#include "passes/legalize/storage.h"

#include <string>

namespace ocl2spv::passes::legalize {
namespace {

using llvm::ArrayType;

/// A long array is kept as a struct: an array of rows of this length, then an array of what is left over.
constexpr std::uint64_t kRowLength = 32768;

ArrayType* bytesType(llvm::LLVMContext& context, std::uint64_t size) {
  return ArrayType::get(Type::getInt8Ty(context), size);
}

Constant* offsetFrom(Constant* pointer, const llvm::APInt& bytes) {
  llvm::LLVMContext& context = pointer->getContext();
  return ConstantExpr::getGetElementPtr(Type::getInt8Ty(context), pointer, ConstantInt::get(context, bytes));
}

[[noreturn]] void refuseExpression(const Constant& constant) {
  const auto* expression = llvm::dyn_cast<ConstantExpr>(&constant);
  throw Refusal(Code::UnsupportedConstruct, std::string("SPIR-V cannot express the constant ") +
                                                (expression != nullptr ? expression->getOpcodeName() : "value") +
                                                " of type " + spelling(constant.getType()));
}

llvm::APInt bitsOfNumber(const Constant& constant) {
  if (llvm::isa<llvm::UndefValue>(constant)) return {constant.getType()->getScalarSizeInBits(), 0};
  if (!llvm::isa<ConstantInt>(constant)) refuseExpression(constant);
  return llvm::cast<ConstantInt>(constant).getValue();
}

}  // namespace

/// For a scalar or a vector.
Type* Storage::numberType(Type* type) {
  const std::uint64_t size = layout_.getTypeAllocSize(type);
  Type* lane = type->getScalarType();
  if (scanner_.of(lane) == 0) return ArrayType::get(lane, size / layout_.getTypeAllocSize(lane));
  if (isNumberWidth(size * 8)) return Type::getIntNTy(type->getContext(), size * 8);
  return arrayType(bytesType(type->getContext(), size));
}

Type* Storage::arrayType(Type* type) {
  Type* element = typeFor(type->getArrayElementType());
  const std::uint64_t length = type->getArrayNumElements();
  if (length <= kMostConstantElements) return ArrayType::get(element, length);
  Type* rows = ArrayType::get(ArrayType::get(element, kRowLength), length / kRowLength);
  return length % kRowLength == 0 ? rows : llvm::StructType::get(rows, ArrayType::get(element, length % kRowLength));
}

Type* Storage::typeFor(Type* type) {
  if ((scanner_.of(type) & (kOddInMemory | kHoldsLongArray | kHoldsEmptyArray)) == 0) return type;
  if (Type* known = types_.lookup(type)) return known;
  Type* result = nullptr;
  if (auto* fields = llvm::dyn_cast<llvm::StructType>(type)) {
    const auto zero = [&](unsigned i) { return Constant::getNullValue(typeFor(fields->getElementType(i))); };
    result = structure(fields, zero)->getType();
  } else {
    result = type->isArrayTy() ? arrayType(type) : numberType(type);
  }
  return types_[type] = result;
}

/// A packed struct with its padding written out, in groups if it has too many members.
Constant* Storage::structure(llvm::StructType* type, llvm::function_ref<Constant*(unsigned)> member) {
  const llvm::StructLayout& fields = *layout_.getStructLayout(type);
  Constants members;
  std::uint64_t end = 0;
  const auto padTo = [&](std::uint64_t offset) {
    if (offset > end) members.push_back(Constant::getNullValue(bytesType(type->getContext(), offset - end)));
  };
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    padTo(fields.getElementOffset(i));
    members.push_back(member(i));
    end = fields.getElementOffset(i) + layout_.getTypeAllocSize(type->getElementType(i));
  }
  padTo(fields.getSizeInBytes());
  if (members.size() <= kMostStructMembers) return llvm::ConstantStruct::getAnon(members, /*Packed=*/true);

  Constants groups;
  for (std::size_t first = 0; first < members.size(); first += kMostStructMembers) {
    const auto group = llvm::ArrayRef(members).drop_front(first).take_front(kMostStructMembers);
    groups.push_back(llvm::ConstantStruct::getAnon(group, /*Packed=*/true));
  }
  return llvm::ConstantStruct::getAnon(groups, /*Packed=*/true);
}

Constant* Storage::slice(Constant& array, std::uint64_t first, std::uint64_t count, unsigned depth) {
  Type* element = array.getType()->getArrayElementType();
  if (const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(&array)) {
    const std::uint64_t size = data->getElementByteSize();
    return llvm::ConstantDataArray::getRaw(data->getRawDataValues().substr(first * size, count * size), count, element);
  }
  Constants elements;
  for (std::uint64_t i = 0; i < count; ++i)
    elements.push_back(constantFor(array.getAggregateElement(first + i), depth));
  return llvm::ConstantArray::get(ArrayType::get(typeFor(element), count), elements);
}

Constant* Storage::array(Constant& constant, unsigned depth) {
  const std::uint64_t length = constant.getType()->getArrayNumElements();
  if (length <= kMostConstantElements) return slice(constant, 0, length, depth);
  Constants rows;
  for (std::uint64_t row = 0; row < length / kRowLength; ++row) {
    rows.push_back(slice(constant, row * kRowLength, kRowLength, depth));
  }
  Constant* whole = llvm::ConstantArray::get(ArrayType::get(rows[0]->getType(), rows.size()), rows);
  const std::uint64_t rest = length % kRowLength;
  return rest == 0 ? whole : llvm::ConstantStruct::getAnon({whole, slice(constant, length - rest, rest, depth)});
}

Constant* Storage::number(Constant& constant, unsigned depth) {
  budget_.charge(layout_.getTypeAllocSize(constant.getType()) / 4, "a constant of wide integers");
  Type* type = constant.getType();
  Type* stored = typeFor(type);
  const auto lane = [&](unsigned i) { return type->isVectorTy() ? constant.getAggregateElement(i) : &constant; };
  if (scanner_.of(type->getScalarType()) == 0) {
    const unsigned count = stored->isArrayTy() ? stored->getArrayNumElements() : laneCount(type);
    Constants lanes(count, Constant::getNullValue(type->getScalarType()));
    for (unsigned i = 0; i < laneCount(type); ++i) lanes[i] = constantFor(lane(i), depth);
    return stored->isArrayTy() ? llvm::ConstantArray::get(llvm::cast<ArrayType>(stored), lanes)
                               : llvm::ConstantVector::get(lanes);
  }
  llvm::APInt bits(layout_.getTypeAllocSizeInBits(type), 0);
  for (unsigned i = 0; i < laneCount(type); ++i)
    bits.insertBits(bitsOfNumber(*lane(i)), i * type->getScalarSizeInBits());
  if (stored->isIntegerTy()) return ConstantInt::get(stored, bits);
  std::vector<std::uint8_t> bytes;
  for (unsigned bit = 0; bit < bits.getBitWidth(); bit += 8) bytes.push_back(bits.extractBitsAsZExtValue(8, bit));
  return constantFor(llvm::ConstantDataArray::get(type->getContext(), bytes), depth);
}

/// Initialisers have no instructions to fall back on, so only an address with a constant offset can be saved.
Constant* Storage::expression(ConstantExpr& expression, unsigned depth) {
  Type* type = expression.getType();
  if (!scanner_.isOddExpression(expression)) {
    Constants operands;
    for (Value* operand : expression.operand_values()) {
      operands.push_back(constantFor(llvm::cast<Constant>(operand), depth));
    }
    return expression.getWithOperands(operands);
  }
  if (auto* address = llvm::dyn_cast<llvm::GEPOperator>(&expression); address != nullptr && type->isPointerTy()) {
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(type), 0);
    if (!address->accumulateConstantOffset(layout_, offset)) refuseExpression(expression);
    return offsetFrom(constantFor(expression.getOperand(0), depth), offset);
  }
  const unsigned opcode = expression.getOpcode();
  if (opcode == Instruction::PtrToAddr && !type->isVectorTy()) {
    return ConstantExpr::getPtrToInt(constantFor(expression.getOperand(0), depth), type);
  }
  auto* address = llvm::dyn_cast<llvm::PtrToIntOperator>(expression.getOperand(0));
  const bool isSum = opcode == Instruction::Add || opcode == Instruction::Sub;
  if (!isSum || address == nullptr || !llvm::isa<ConstantInt>(expression.getOperand(1)) ||
      type != layout_.getIndexType(address->getPointerOperandType()) || type->isVectorTy()) {
    refuseExpression(expression);
  }
  const llvm::APInt& bytes = expression.getOperand(1)->getUniqueInteger();
  Constant* base = constantFor(llvm::cast<Constant>(address->getPointerOperand()), depth);
  return ConstantExpr::getPtrToInt(offsetFrom(base, opcode == Instruction::Add ? bytes : -bytes), type);
}

Constant* Storage::constantFor(Constant* constant, unsigned depth) {
  Type* type = typeFor(constant->getType());
  if (type == constant->getType() && !scanner_.isUnwritable(constant)) return constant;
  if (llvm::isa<llvm::UndefValue>(constant)) return llvm::UndefValue::get(type);
  if (constant->isNullValue()) return Constant::getNullValue(type);
  if (Constant* known = constants_.lookup(constant)) return known;
  checkNesting(++depth);

  Constant* result = nullptr;
  if (auto* computed = llvm::dyn_cast<ConstantExpr>(constant)) {
    result = expression(*computed, depth);
  } else if (auto* fields = llvm::dyn_cast<llvm::StructType>(constant->getType())) {
    Constants members;
    for (Value* member : constant->operand_values()) {
      members.push_back(constantFor(llvm::cast<Constant>(member), depth));
    }
    result = type == fields ? llvm::ConstantStruct::get(fields, members)
                            : structure(fields, [&](unsigned i) { return members[i]; });
  } else {
    result = constant->getType()->isArrayTy() ? array(*constant, depth) : number(*constant, depth);
  }
  return constants_[constant] = result;
}

}  // namespace ocl2spv::passes::legalize
