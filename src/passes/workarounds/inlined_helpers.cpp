#include "passes/workarounds/passes.h"

namespace ocl2spv::passes::workarounds {
namespace {

bool waits(const llvm::Function& function) {
  using enum builtins::Meeting::Kind;
  return llvm::is_contained({Barrier, SplitBarrier, Wait}, meetingOf(function).kind);
}

bool hasAddressedVariable(const llvm::Function& function) {
  const auto takesAddress = [](const llvm::Use& use) {
    return !isLoadOrStore(use) && !llvm::isa<llvm::LifetimeIntrinsic>(use.getUser());
  };
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    return llvm::isa<llvm::AllocaInst>(instruction) && llvm::any_of(instruction.uses(), takesAddress);
  });
}

}  // namespace

void markHelpersToInline(Job& job) {
  const auto mustBeInlined = [&](const llvm::Function& function) {
    if (function.isDeclaration()) return job.rules.has("helper-barriers") && waits(function);
    return job.rules.has("helper-variables") && (!isKernel(function) || !function.use_empty() || job.isLibrary) &&
           hasAddressedVariable(function);
  };
  for (llvm::Function* function : withCallers(functionsWhere(job.module, mustBeInlined))) {
    if (!function->isDeclaration()) function->addFnAttr(kMustInline);
  }
}

}  // namespace ocl2spv::passes::workarounds
