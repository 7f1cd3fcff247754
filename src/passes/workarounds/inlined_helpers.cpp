#include "passes/workarounds/passes.h"

namespace ocl2spv::passes::workarounds {
namespace {

bool waits(const Function& function) {
  using enum builtins::Meeting::Kind;
  return llvm::is_contained({Barrier, SplitBarrier, Wait}, meetingOf(function).kind);
}

bool hasAddressedVariable(const BasicBlock& block) {
  const auto takesAddress = [](const Use& use) {
    return !isLoadOrStore(use) && !llvm::isa<llvm::LifetimeIntrinsic>(use.getUser());
  };
  return llvm::any_of(block, [&](const Instruction& instruction) {
    return llvm::isa<AllocaInst>(instruction) && llvm::any_of(instruction.uses(), takesAddress);
  });
}

/// A half that is kept as bits is converted in a variable, which only the lowering adds.
bool computesWithHalves(const Function& function) {
  const auto isHalf = [](const Value* value) { return value->getType()->getScalarType()->isHalfTy(); };
  return llvm::any_of(llvm::instructions(function), [&](const Instruction& instruction) {
    return isHalf(&instruction) || llvm::any_of(instruction.operand_values(), isHalf);
  });
}

}  // namespace

void markHelpersToInline(Job& job) {
  const auto mustBeInlined = [&](const Function& function) {
    if (function.isDeclaration()) return job.rules.has("helper-barriers") && waits(function);
    return job.rules.has("helper-variables") && (!isKernel(function) || !function.use_empty() || job.isLibrary) &&
           ((job.sights.lateAllocas ? llvm::any_of(function, hasAddressedVariable)
                                    : hasAddressedVariable(function.front())) ||
            (job.rules.keepsHalvesAsBits() && computesWithHalves(function)));
  };
  const Functions helpers = withCallers(functionsWhere(job.module, mustBeInlined));
  callGraphOf(helpers).forEachComponent([](const std::vector<Value*>& members, bool isRecursion) {
    if (!isRecursion) llvm::cast<Function>(members.front())->addFnAttr(kMustInline);
  });
}

}  // namespace ocl2spv::passes::workarounds
