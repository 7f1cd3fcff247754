// Intrinsics that only inform an optimiser, or ask it a question.
#include "passes/legalize/intrinsics.h"

namespace ocl2spv::passes::legalize {
namespace {

Value* nothing(Builder& /*builder*/, CallInst& /*call*/) { return nullptr; }
Value* firstArgument(Builder& /*builder*/, CallInst& call) { return call.getArgOperand(0); }
Value* zero(Builder& /*builder*/, CallInst& call) { return Constant::getNullValue(call.getType()); }
Value* one(Builder& /*builder*/, CallInst& call) { return constantLike(&call, 1); }

Value* isConstant(Builder& builder, CallInst& call) {
  return builder.getInt1(llvm::isa<llvm::ConstantData>(call.getArgOperand(0)));
}

/// "Unknown" is always a right answer: zero as a lower bound, all ones as an upper one.
Value* objectSize(Builder& /*builder*/, CallInst& call) {
  const bool wantsLowerBound = !isZero(call.getArgOperand(1));
  return wantsLowerBound ? constantLike(&call, 0) : Constant::getAllOnesValue(call.getType());
}

/// Regrouping needs the consent of the operations on both sides, so withdrawing one side's is as good as a fence.
Value* arithmeticFence(Builder& /*builder*/, CallInst& call) {
  auto* producer = llvm::dyn_cast<Instruction>(call.getArgOperand(0));
  if (producer != nullptr && llvm::isa<llvm::FPMathOperator>(producer)) {
    producer->setHasAllowReassoc(false);
    producer->setHasAllowContract(false);
  }
  return call.getArgOperand(0);
}

}  // namespace

Expansion hintExpansion(llvm::Intrinsic::ID id, const CallInst& call) {
  using namespace llvm::Intrinsic;
  switch (id) {
    case codeview_annotation:
    case debugtrap:
    case donothing:
    case fake_use:
    case invariant_end:
    case prefetch:
    case pseudoprobe:
    case sideeffect:
    case var_annotation: return nothing;

    case annotation:
    case expect:
    case expect_with_probability:
    case launder_invariant_group:
    case preserve_static_offset:
    case ptr_annotation:
    case ssa_copy:
    case strip_invariant_group: return firstArgument;

    case allow_sanitize_address:
    case allow_sanitize_hwaddress:
    case allow_sanitize_memory:
    case allow_sanitize_thread:
    case invariant_start: return zero;

    case stacksave: return call.getFunction()->hasFnAttribute(kGrowsStack) ? nullptr : zero;
    case stackrestore: return call.getFunction()->hasFnAttribute(kGrowsStack) ? nullptr : nothing;

    case allow_runtime_check:
    case allow_ubsan_check:
    case experimental_widenable_condition:
    case get_rounding:
      return one;  // For get_rounding, 1 means "to nearest".

    // SPIR-V can only assume a condition.
    case assume: return call.hasOperandBundles() ? nothing : nullptr;
    case is_constant: return isConstant;
    case objectsize: return objectSize;
    case arithmetic_fence: return arithmeticFence;
    default: return nullptr;
  }
}

}  // namespace ocl2spv::passes::legalize
