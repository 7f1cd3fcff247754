// The lanes of vectors and the members of aggregates.
#include <llvm/ADT/SmallVector.h>

#include "lower/instructions.h"
#include "spirv/limits.h"

namespace ocl2spv::lower {

using enum spv::Op;

Value writeLaneAccess(FunctionWriter& writer, const llvm::Instruction& access) {
  const bool inserts = llvm::isa<llvm::InsertElementInst>(access);
  const Value vector = writer.operand(access.getOperand(0));
  const Value lane = inserts ? writer.operand(access.getOperand(1)) : Value{};
  const Type type = inserts ? vector.type : vector.type.element();
  const llvm::Value* index = access.getOperand(inserts ? 2 : 1);

  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(index);
  if (constant == nullptr) {
    return inserts ? writer.emit(OpVectorInsertDynamic, type, {vector, lane, writer.operand(index)})
                   : writer.emit(OpVectorExtractDynamic, type, {vector, writer.operand(index)});
  }
  if (constant->uge(vector.type.lanes())) return writer.module().undefined(type);
  const Literal position{static_cast<std::uint32_t>(constant->getZExtValue())};
  return inserts ? writer.emit(OpCompositeInsert, type, {lane, vector, position})
                 : writer.emit(OpCompositeExtract, type, {vector, position});
}

Value writeShuffle(FunctionWriter& writer, const llvm::ShuffleVectorInst& shuffle) {
  llvm::SmallVector<spirv::Operand, 18> operands{writer.operand(shuffle.getOperand(0)),
                                                 writer.operand(shuffle.getOperand(1))};
  // Both mark an undefined lane with all bits set.
  for (const int lane : shuffle.getShuffleMask()) operands.emplace_back(Literal{static_cast<std::uint32_t>(lane)});
  return writer.emit(OpVectorShuffle, writer.typeOf(shuffle), {operands});
}

Value writeMemberAccess(FunctionWriter& writer, const llvm::Instruction& access) {
  const auto* insertion = llvm::dyn_cast<llvm::InsertValueInst>(&access);
  llvm::SmallVector<spirv::Operand, 8> operands;
  if (insertion != nullptr) {
    const llvm::Value* member = insertion->getInsertedValueOperand();
    operands.emplace_back(writer.operandAs(member, writer.typeOf(*member)));
  }
  operands.emplace_back(writer.operand(access.getOperand(0)));
  const llvm::ArrayRef<unsigned> path =
      insertion != nullptr ? insertion->getIndices() : llvm::cast<llvm::ExtractValueInst>(access).getIndices();
  spirv::kIndexLimit.check(path.size());
  for (const unsigned index : path) operands.emplace_back(Literal{index});
  return writer.emit(insertion != nullptr ? OpCompositeInsert : OpCompositeExtract, writer.typeOf(access), {operands});
}

}  // namespace ocl2spv::lower
