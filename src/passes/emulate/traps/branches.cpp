#include "passes/emulate/traps/branches.h"

#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>

namespace ocl2spv::passes::emulate::traps {
namespace {

/// The block that decides whether the loop runs. Null unless the loop has one way in and one way out.
const BasicBlock* guardOf(const llvm::Cycle& loop) {
  llvm::SmallVector<BasicBlock*> exits;
  loop.getExitingBlocks(exits);
  const BasicBlock* before = loop.getCyclePredecessor();
  if (exits.size() != 1 || before == nullptr) return nullptr;
  // A loop that tests at its top needs no other guard.
  const bool testsFirst = !llvm::is_contained(llvm::successors(exits.front()), loop.getHeader());
  const bool isPreheader = before->getSingleSuccessor() != nullptr && before->getSinglePredecessor() != nullptr;
  return isPreheader && !testsFirst ? before->getSinglePredecessor() : before;
}

}  // namespace

bool dependsOnBranch(Function& function, llvm::ArrayRef<const BasicBlock*> blocks) {
  if (blocks.empty() || function.size() == 1) return false;
  llvm::CycleInfo loops;
  loops.compute(function);
  const llvm::DominatorTree dominators(function);
  llvm::PostDomTreeBase<BasicBlock> postDominators;
  postDominators.recalculate(function);
  llvm::DenseMap<const llvm::Cycle*, const BasicBlock*> guards;
  llvm::SetVector<const BasicBlock*> certain(blocks.begin(), blocks.end());
  for (std::size_t i = 0; i < certain.size(); ++i) {
    const BasicBlock* block = certain[i];
    const llvm::Cycle* loop = loops.getCycle(block);
    if (loop == nullptr) {
      if (!postDominators.dominates(block, &function.front())) return true;
      continue;
    }
    for (const BasicBlock* latch : llvm::predecessors(loop->getHeader())) {
      if (loop->contains(latch) && !dominators.dominates(block, latch)) return true;
    }
    const auto [guard, isNew] = guards.try_emplace(loop);
    if (isNew) guard->second = guardOf(*loop);
    if (guard->second == nullptr) return true;
    certain.insert(guard->second);
  }
  return false;
}

}  // namespace ocl2spv::passes::emulate::traps
