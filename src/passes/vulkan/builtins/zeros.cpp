#include "passes/vulkan/builtins/zeros.h"

#include <llvm/IR/PatternMatch.h>

namespace ocl2spv::passes::vulkan {
namespace {

bool isFloatZero(const Value* value) { return match(value, llvm::PatternMatch::m_AnyZeroFP()); }

class ZeroHider {
 public:
  ZeroHider(Builder& builder, Function& function) : builder_(builder), function_(function) {}

  Value* hide(Constant* constant) {
    Type* type = constant->getType();
    if (type->isFloatTy() || type->isDoubleTy()) return constant->isNegativeZeroValue() ? negativeZero(type) : constant;
    const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(constant);
    const bool mayHaveFloats = data != nullptr ? data->getElementType()->isFloatingPointTy()
                                               : llvm::isa<llvm::ConstantAggregate, llvm::ConstantFP>(constant);
    if (!mayHaveFloats || type->isFloatingPointTy()) return constant;
    Values members;
    while (Constant* member = constant->getAggregateElement(members.size())) members.push_back(hide(member));
    if (llvm::all_of(members, llvm::IsaPred<Constant>)) return constant;
    return type->isVectorTy() ? builder_.fromLanes(type, members) : builder_.aggregate(type, members);
  }

 private:
  Value* negativeZero(Type* type) {
    if (nothing_ == nullptr) {
      builder_.SetInsertPoint(function_.front().getFirstNonPHIOrDbgOrAlloca());
      builder_.SetCurrentDebugLocation({});
      Value* groups = callShader(builder_, ShaderCall::Input, llvm::FixedVectorType::get(builder_.getInt32Ty(), 3),
                                 builder_.getInt32(static_cast<unsigned>(spv::BuiltIn::NumWorkgroups)));
      nothing_ = builder_.CreateIsNull(builder_.CreateExtractElement(groups, builder_.getInt32(0)));
    }
    Value* sign = builder_.asInteger(llvm::ConstantFP::getNegativeZero(type));
    return builder_.CreateBitCast(builder_.CreateOr(builder_.CreateZExt(nothing_, sign->getType()), sign), type);
  }

  Builder& builder_;
  Function& function_;
  Value* nothing_ = nullptr;  // False, since a dispatch without groups runs nothing.
};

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
  auto* first = llvm::dyn_cast<ConstantInt>(choice.getTrueValue());
  auto* second = llvm::dyn_cast<ConstantInt>(choice.getFalseValue());
  if (first == nullptr || second == nullptr || choice.getType()->isVectorTy() || bitsOf(&choice) < 16) return nullptr;
  if (!first->isMinSignedValue() && !second->isMinSignedValue()) return nullptr;
  Value* mask = builder.CreateSExt(choice.getCondition(), choice.getType());
  return builder.CreateXor(builder.CreateAnd(mask, first->getValue() ^ second->getValue()), second);
}

void hideNegativeZeros(Builder& builder, Function& function) {
  ZeroHider hider(builder, function);
  llvm::DenseMap<Constant*, Value*> hidden;
  for (Instruction& instruction : llvm::instructions(function)) {
    // A builtin may need a constant.
    if (llvm::isa<CallInst>(instruction) && definedCallee(&instruction) == nullptr) continue;
    for (Use& operand : instruction.operands()) {
      auto* constant = llvm::dyn_cast<Constant>(operand);
      if (constant == nullptr || constant->getType()->isIntOrPtrTy()) continue;
      const auto [entry, isNew] = hidden.try_emplace(constant);
      if (isNew) entry->second = hider.hide(constant);
      operand = entry->second;
    }
  }
}

}  // namespace ocl2spv::passes::vulkan
