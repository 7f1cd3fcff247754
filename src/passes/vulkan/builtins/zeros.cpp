#include "passes/vulkan/builtins/zeros.h"

#include <llvm/IR/PatternMatch.h>

namespace ocl2spv::passes::vulkan {
namespace {

bool isFloatZero(const Value* value) { return match(value, llvm::PatternMatch::m_AnyZeroFP()); }

}  // namespace

Value* withZero(Builder& builder, llvm::BinaryOperator& operation) {
  const unsigned opcode = operation.getOpcode();
  const bool isFirst = isFloatZero(operation.getOperand(0));
  const bool isSum = opcode == Instruction::FAdd || opcode == Instruction::FSub;
  if (opcode == Instruction::FRem ||
      (!isFirst && (opcode == Instruction::FDiv || !isFloatZero(operation.getOperand(1)))))
    return nullptr;
  if (operation.hasNoSignedZeros() && (isSum || operation.hasNoNaNs())) return nullptr;

  Type* type = operation.getType();
  const auto bits = [&](Value* number) { return builder.asInteger(number); };
  Value* sign = bits(llvm::ConstantFP::getNegativeZero(type));
  Value* left = bits(operation.getOperand(0));
  Value* right = bits(operation.getOperand(1));
  if (opcode == Instruction::FSub) right = builder.CreateXor(right, sign);
  Value* other = isFirst ? right : left;
  Value* size = builder.CreateAnd(other, builder.CreateNot(sign));
  Value* isNothing = builder.CreateIsNull(size);
  if (isSum) return builder.CreateBitCast(builder.CreateSelect(isNothing, builder.CreateAnd(left, right), other), type);

  Value* infinity = bits(llvm::ConstantFP::getInfinity(type));
  Value* isInvalid = opcode == Instruction::FMul ? builder.CreateICmpUGE(size, infinity)
                                                 : builder.CreateOr(isNothing, builder.CreateICmpUGT(size, infinity));
  Value* zero = builder.CreateAnd(builder.CreateXor(left, right), sign);
  return builder.CreateBitCast(builder.CreateSelect(isInvalid, bits(llvm::ConstantFP::getNaN(type)), zero), type);
}

Value* withZero(Builder& builder, CallInst& multiplyAdd) {
  if (multiplyAdd.isFast() || llvm::none_of(multiplyAdd.args(), isFloatZero)) return nullptr;
  return builder.CreateFAdd(builder.CreateFMul(multiplyAdd.getArgOperand(0), multiplyAdd.getArgOperand(1)),
                            multiplyAdd.getArgOperand(2));
}

}  // namespace ocl2spv::passes::vulkan
