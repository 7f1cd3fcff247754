#include "legalize/blocks.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

namespace ocl2spv::legalize {

void removeUnreachableBlocks(llvm::Function& function) {
  if (function.empty()) return;
  llvm::df_iterator_default_set<llvm::BasicBlock*> reached;
  for ([[maybe_unused]] llvm::BasicBlock* block : llvm::depth_first_ext(&function, reached)) {
  }
  if (reached.size() == function.size()) return;

  for (llvm::BasicBlock& block : function) {
    if (!reached.contains(&block)) {
      block.dropAllReferences();
      continue;
    }
    for (llvm::PHINode& phi : block.phis()) {
      phi.removeIncomingValueIf([&](unsigned edge) { return !reached.contains(phi.getIncomingBlock(edge)); });
    }
  }
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
    if (!reached.contains(&block)) block.eraseFromParent();
  }
}

}  // namespace ocl2spv::legalize
