#include "passes/vulkan/builtins/zeros.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

namespace ocl2spv::passes::vulkan {
namespace {

bool isFloatZero(const Value* value) { return match(value, llvm::PatternMatch::m_AnyZeroFP()); }

Constant* asConstant(Value* value) {
  if (auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(value))
    value = llvm::FindInsertedValue(member->getAggregateOperand(), member->getIndices());
  return llvm::dyn_cast_or_null<Constant>(value);
}

bool hasLoneSign(Constant* constant) {
  if (!constant->getType()->isVectorTy()) return constant->isMinSignedValue();
  return llvm::any_of(llvm::seq(laneCount(constant->getType())), [&](unsigned lane) {
    const Constant* one = constant->getAggregateElement(lane);
    return one != nullptr && one->isMinSignedValue();
  });
}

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

Value* withZero(Builder& builder, llvm::SelectInst& choice) {
  Type* type = choice.getType();
  if (type->getScalarSizeInBits() < 16) return nullptr;
  Constant* first = asConstant(choice.getTrueValue());
  Constant* second = asConstant(choice.getFalseValue());
  if (first == nullptr || second == nullptr || (!hasLoneSign(first) && !hasLoneSign(second))) return nullptr;
  // The arm that is not chosen may be poison.
  if (!llvm::isGuaranteedNotToBeUndefOrPoison(first) || !llvm::isGuaranteedNotToBeUndefOrPoison(second)) return nullptr;
  Value* base = builder.asInteger(second);
  Value* condition = choice.getCondition();
  if (type->isVectorTy() && !condition->getType()->isVectorTy())
    condition = builder.CreateVectorSplat(laneCount(type), condition);
  Value* change = builder.CreateAnd(builder.CreateSExt(condition, base->getType()),
                                    builder.CreateXor(builder.asInteger(first), base));
  return builder.CreateBitCast(builder.CreateXor(base, change), type);
}

}  // namespace ocl2spv::passes::vulkan
