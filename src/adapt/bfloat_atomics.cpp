#include "adapt/bfloat_atomics.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IRBuilder.h>

#include <array>

#include "builtins/atomics/memory_model.h"
#include "legalize/calls.h"

namespace ocl2spv::adapt {
namespace {

using llvm::AtomicRMWInst;

/// For (pointer, scope, semantics, value).
AtomicRMWInst::BinOp bfloatUpdateOf(const llvm::Function& function) {
  if (!function.isDeclaration() || !function.getReturnType()->isBFloatTy() || function.arg_size() != 4 ||
      !function.getArg(0)->getType()->isPointerTy() || !function.getArg(3)->getType()->isBFloatTy()) {
    return AtomicRMWInst::BAD_BINOP;
  }
  return llvm::StringSwitch<AtomicRMWInst::BinOp>(mangle::parse(function.getName()).name)
      .Case("__spirv_AtomicFAddEXT", AtomicRMWInst::FAdd)
      .Case("__spirv_AtomicFMinEXT", AtomicRMWInst::FMin)
      .Case("__spirv_AtomicFMaxEXT", AtomicRMWInst::FMax)
      .Case("__spirv_AtomicExchange", AtomicRMWInst::Xchg)
      .Default(AtomicRMWInst::BAD_BINOP);
}

// An operand that is no constant gets the strongest meaning.

llvm::StringRef scopeNameOf(const llvm::Value* scope) {
  constexpr auto kNames = std::to_array<llvm::StringLiteral>({"", "device", "workgroup", "subgroup", "singlethread"});
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(scope);
  return number != nullptr && number->getValue().ult(kNames.size()) ? kNames.at(number->getZExtValue())
                                                                    : kNames.front();
}

llvm::AtomicOrdering orderingIn(const llvm::Value* semantics) {
  using enum llvm::AtomicOrdering;
  const auto* bits = llvm::dyn_cast<llvm::ConstantInt>(semantics);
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

void spellOutBfloatAtomics(const Job& job) {
  for (const llvm::Function& function : job.module) {
    const AtomicRMWInst::BinOp operation = bfloatUpdateOf(function);
    if (operation == AtomicRMWInst::BAD_BINOP) continue;
    for (llvm::CallInst* call : legalize::directCalls(function)) {
      const llvm::SyncScope::ID scope = call->getContext().getOrInsertSyncScopeID(scopeNameOf(call->getArgOperand(1)));
      call->replaceAllUsesWith(llvm::IRBuilder<>(call).CreateAtomicRMW(operation, call->getArgOperand(0),
                                                                       call->getArgOperand(3), llvm::Align(2),
                                                                       orderingIn(call->getArgOperand(2)), scope));
      call->eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::adapt
