#include "adapt/inlined_helpers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include "builtins/registry/meetings.h"
#include "legalize/calls.h"
#include "target/drivers.h"

namespace ocl2spv::adapt {
namespace {

/// Mesa crashes on a barrier in a function that it has not inlined.
bool waits(const llvm::Function& declaration) {
  // Most builtins are told by their attributes, which is quicker.
  if (declaration.isIntrinsic() || declaration.doesNotAccessMemory()) return false;
  using enum builtins::Meeting::Kind;
  return llvm::is_contained({Barrier, SplitBarrier, Wait},
                            builtins::meetingOf(mangle::parse(declaration.getName())).kind);
}

/// PoCL inlines a helper after it has made its loop over the work-items, which then share what stays in memory.
bool hasAddressedVariable(const llvm::Function& function) {
  const auto takesAddress = [](const llvm::Use& use) {
    return llvm::getLoadStorePointerOperand(use.getUser()) != use.get() &&
           !llvm::cast<llvm::Instruction>(use.getUser())->isLifetimeStartOrEnd();
  };
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    return llvm::isa<llvm::AllocaInst>(instruction) && llvm::any_of(instruction.uses(), takesAddress);
  });
}

}  // namespace

void markHelpersToInline(const Job& job) {
  const bool isForPocl = target::isPocl(job.options.target);
  llvm::SetVector<llvm::Function*> found;
  for (llvm::Function& function : job.module) {
    if (function.isDeclaration() ? waits(function) : isForPocl && hasAddressedVariable(function))
      found.insert(&function);
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!found[i]->isDeclaration()) found[i]->addFnAttr(kMustInline);
    for (llvm::CallInst* call : legalize::directCalls(*found[i])) found.insert(call->getFunction());
  }
}

}  // namespace ocl2spv::adapt
