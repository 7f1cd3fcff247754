#include "passes/normalize/passes.h"

#include <array>

#include "builtins/atomics/memory_model.h"

namespace ocl2spv::passes::normalize {
namespace {

/// For (pointer, scope, semantics, value).
AtomicRMWInst::BinOp bfloatUpdateOf(const Function& function) {
  if (!function.isDeclaration() || !function.getReturnType()->isBFloatTy() || function.arg_size() != 4 ||
      !function.getArg(0)->getType()->isPointerTy() || !function.getArg(3)->getType()->isBFloatTy()) {
    return AtomicRMWInst::BAD_BINOP;
  }
  if (writes(&function, spv::Op::OpAtomicFAddEXT)) return AtomicRMWInst::FAdd;
  if (writes(&function, spv::Op::OpAtomicFMinEXT)) return AtomicRMWInst::FMin;
  if (writes(&function, spv::Op::OpAtomicFMaxEXT)) return AtomicRMWInst::FMax;
  return writes(&function, spv::Op::OpAtomicExchange) ? AtomicRMWInst::Xchg : AtomicRMWInst::BAD_BINOP;
}

// An operand that is no constant gets the strongest meaning.

llvm::StringRef scopeNameOf(const Value* scope) {
  constexpr auto kNames = std::to_array<llvm::StringLiteral>({"", "device", "workgroup", "subgroup", "singlethread"});
  const auto* number = llvm::dyn_cast<ConstantInt>(scope);
  return number != nullptr && number->getValue().ult(kNames.size()) ? kNames.at(number->getZExtValue())
                                                                    : kNames.front();
}

llvm::AtomicOrdering orderingIn(const Value* semantics) {
  using enum llvm::AtomicOrdering;
  const auto* bits = llvm::dyn_cast<ConstantInt>(semantics);
  if (bits == nullptr) return SequentiallyConsistent;
  switch (builtins::orderIn(bits->getLimitedValue(UINT32_MAX))) {
    case builtins::Order::MaskNone: return Monotonic;
    case builtins::Order::Acquire: return Acquire;
    case builtins::Order::Release: return Release;
    case builtins::Order::AcquireRelease: return AcquireRelease;
    default: return SequentiallyConsistent;
  }
}

}  // namespace

void spellOutBfloatAtomics(Job& job) {
  for (const Function& function : job.module) {
    const AtomicRMWInst::BinOp operation = bfloatUpdateOf(function);
    if (operation == AtomicRMWInst::BAD_BINOP) continue;
    for (CallInst* call : directCalls(function)) {
      const llvm::SyncScope::ID scope = call->getContext().getOrInsertSyncScopeID(scopeNameOf(call->getArgOperand(1)));
      call->replaceAllUsesWith(llvm::IRBuilder<>(call).CreateAtomicRMW(operation, call->getArgOperand(0),
                                                                       call->getArgOperand(3), llvm::Align(2),
                                                                       orderingIn(call->getArgOperand(2)), scope));
      call->eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::passes::normalize
