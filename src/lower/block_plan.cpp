#include "lower/block_plan.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/CFG.h>

#include <algorithm>
#include <utility>

namespace ocl2spv::lower {

void BlockPlan::make(const llvm::Function& function, spirv::Module& module) {
  order_.clear();
  edges_.clear();
  inCycle_.clear();
  blocks_.assign(function.getMaxBlockNumber(), {});
  orderBlocks(function, module);
  std::uint32_t rank = 0;
  for (const llvm::BasicBlock* block : order_) {
    (*this)[block].rank = ++rank;
    for (const llvm::PHINode& phi : block->phis()) addEdges(phi);
    noteLoop(*block);
  }
}

// Reverse post-order. Successors are visited last to first, which keeps the blocks close to the source's order.
void BlockPlan::orderBlocks(const llvm::Function& function, spirv::Module& module) {
  llvm::SmallVector<std::pair<const llvm::Instruction*, unsigned>, 32> path;
  const auto enter = [&](const llvm::BasicBlock* block) {
    (*this)[block].label = module.newId();
    path.emplace_back(block->getTerminator(), block->getTerminator()->getNumSuccessors());
  };
  enter(&function.getEntryBlock());
  while (!path.empty()) {
    auto& [terminator, remaining] = path.back();
    if (remaining == 0) {
      order_.push_back(terminator->getParent());
      path.pop_back();
    } else if (const llvm::BasicBlock* successor = terminator->getSuccessor(--remaining); !(*this)[successor].label) {
      enter(successor);
    }
  }
  std::ranges::reverse(order_);
}

void BlockPlan::addEdges(const llvm::PHINode& phi) {
  for (unsigned i = 0; i < phi.getNumIncomingValues(); ++i) {
    Block& predecessor = (*this)[phi.getIncomingBlock(i)];
    // LLVM lists a predecessor once for each of its switch cases; SPIR-V takes it once.
    if (!predecessor.label || std::exchange(predecessor.lastSuppliedPhi, &phi) == &phi) continue;
    const auto previous = std::exchange(predecessor.firstOutgoingEdge, static_cast<std::uint32_t>(edges_.size()));
    edges_.push_back({.phi = &phi, .incoming = phi.getIncomingValue(i), .nextOfPredecessor = previous});
  }
}

// LLVM keeps a loop's hints on the branch back, and SPIR-V in the header. Only blocks up to this one have a rank yet.
void BlockPlan::noteLoop(const llvm::BasicBlock& latch) {
  const llvm::MDNode* hints = latch.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  if (hints == nullptr) return;
  Block* header = nullptr;
  for (const llvm::BasicBlock* successor : llvm::successors(&latch)) {
    Block& candidate = (*this)[successor];
    if (candidate.rank > (header != nullptr ? header->rank : 0)) header = &candidate;
  }
  if (header == nullptr) return;
  header->loopHints = hints;
  header->latch = &latch;
}

bool BlockPlan::isInCycle(const llvm::BasicBlock* block) {
  if (inCycle_.empty()) {
    inCycle_.resize(blocks_.size());
    for (auto component = llvm::scc_begin(block->getParent()); !component.isAtEnd(); ++component) {
      const bool isCycle = component.hasCycle();
      for (const llvm::BasicBlock* member : *component) inCycle_[member->getNumber()] = isCycle;
    }
  }
  return inCycle_[block->getNumber()];
}

}  // namespace ocl2spv::lower
