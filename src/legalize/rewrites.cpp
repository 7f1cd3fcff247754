#include "legalize/rewrites.h"

#include <llvm/IR/InstIterator.h>

namespace ocl2spv::legalize {

void Job::replaceEach(Finding finding, llvm::function_ref<llvm::Value*(llvm::Instruction&)> rewrite) {
  llvm::SmallVector<llvm::Instruction*> found;
  for (llvm::Instruction& instruction : llvm::instructions(*function)) {
    if ((scanner.of(instruction) & finding) != 0) found.push_back(&instruction);
  }
  for (llvm::Instruction* instruction : found) {
    builder.prepareToReplace(*instruction);
    llvm::Value* replacement = rewrite(*instruction);
    if (replacement == instruction) continue;
    if (!instruction->getType()->isVoidTy()) instruction->replaceAllUsesWith(replacement);
    instruction->eraseFromParent();
  }
}

}  // namespace ocl2spv::legalize
