#include "passes/vulkan/builtins/zeros.h"

namespace ocl2spv::passes::vulkan {
namespace {

class ZeroHider {
 public:
  ZeroHider(Builder& builder, Function& function) : builder_(builder), function_(function) {}

  Value* hide(Constant* constant) {
    Type* type = constant->getType();
    if (type->isFloatTy() || type->isDoubleTy()) return constant->isZeroValue() ? hideZero(constant) : constant;
    const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(constant);
    const bool mayHaveFloats = data != nullptr
                                   ? data->getElementType()->isFloatingPointTy()
                                   : type->isFPOrFPVectorTy() || llvm::isa<llvm::ConstantAggregate>(constant);
    if (!mayHaveFloats || type->isFloatingPointTy()) return constant;
    Values members;
    while (Constant* member = constant->getAggregateElement(members.size())) members.push_back(hide(member));
    if (llvm::all_of(members, llvm::IsaPred<Constant>)) return constant;
    return type->isVectorTy() ? builder_.fromLanes(type, members) : builder_.aggregate(type, members);
  }

 private:
  Value* hideZero(Constant* zero) {
    if (nothing_ == nullptr) {
      builder_.SetInsertPoint(function_.front().getFirstNonPHIOrDbgOrAlloca());
      builder_.SetCurrentDebugLocation({});
      Value* groups = callShader(builder_, ShaderCall::Input, llvm::FixedVectorType::get(builder_.getInt32Ty(), 3),
                                 builder_.getInt32(static_cast<unsigned>(spv::BuiltIn::NumWorkgroups)));
      nothing_ = builder_.CreateIsNull(builder_.CreateExtractElement(groups, builder_.getInt32(0)));
    }
    Value* bits = builder_.asInteger(zero);
    return builder_.CreateBitCast(builder_.CreateOr(builder_.CreateZExt(nothing_, bits->getType()), bits),
                                  zero->getType());
  }

  Builder& builder_;
  Function& function_;
  Value* nothing_ = nullptr;  // False, since a dispatch without groups runs nothing.
};

/// A builtin may need a constant, and a comparison has no sign to lose.
bool keepsConstants(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  if (call == nullptr) return llvm::isa<llvm::FCmpInst>(instruction);
  return definedCallee(call) == nullptr && call->getIntrinsicID() != llvm::Intrinsic::fmuladd;
}

}  // namespace

Value* withZero(Builder& builder, llvm::SelectInst& choice) {
  auto* first = llvm::dyn_cast<ConstantInt>(choice.getTrueValue());
  auto* second = llvm::dyn_cast<ConstantInt>(choice.getFalseValue());
  if (first == nullptr || second == nullptr || choice.getType()->isVectorTy() || bitsOf(&choice) < 16) return nullptr;
  if (!first->isMinSignedValue() && !second->isMinSignedValue()) return nullptr;
  Value* mask = builder.CreateSExt(choice.getCondition(), choice.getType());
  return builder.CreateXor(builder.CreateAnd(mask, first->getValue() ^ second->getValue()), second);
}

void hideZeros(Builder& builder, Function& function) {
  ZeroHider hider(builder, function);
  llvm::DenseMap<Constant*, Value*> hidden;
  for (Instruction& instruction : llvm::instructions(function)) {
    if (keepsConstants(instruction)) continue;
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
