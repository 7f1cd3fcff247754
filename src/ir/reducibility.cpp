// Tarjan's test: from the inside out, each loop is merged into its header. It is irreducible if going backwards from
// its latches finds a block that is no descendant of the header. LLVM's CycleInfo is quadratic: on 16,000 nested loops
// it takes 16 s, and this 5 ms.
#include "ir/reducibility.h"

#include <llvm/IR/CFG.h>

#include <utility>

namespace ocl2spv::ir {

bool ReducibilityTest::isPassedBy(const Function& function) {
  if (&function.front() == &function.back()) return true;
  search(function);
  return llvm::all_of(llvm::reverse(order_), [&](const BasicBlock* block) {
    return !nodes_[block->getNumber()].isHeader || mergeLoop(*block);
  });
}

void ReducibilityTest::search(const Function& function) {
  nodes_.assign(function.getMaxBlockNumber(), {});
  blocks_.resize(nodes_.size());
  order_.clear();
  llvm::SmallVector<std::pair<const Instruction*, unsigned>, 32> path;
  const auto enter = [&](const BasicBlock* block) {
    order_.push_back(blocks_[block->getNumber()] = block);
    nodes_[block->getNumber()] = {.first = static_cast<unsigned>(order_.size()), .header = block->getNumber()};
    path.emplace_back(block->getTerminator(), block->getTerminator()->getNumSuccessors());
  };
  for (enter(&function.front()); !path.empty();) {
    auto& [terminator, remaining] = path.back();
    if (remaining == 0) {
      nodes_[path.pop_back_val().first->getParent()->getNumber()].last = order_.size();
      continue;
    }
    const BasicBlock* next = terminator->getSuccessor(--remaining);
    Node& node = nodes_[next->getNumber()];
    if (node.first == 0) {
      enter(next);
    } else if (node.last == 0) {
      node.isHeader = true;
    }
  }
}

bool ReducibilityTest::mergeLoop(const BasicBlock& header) {
  const Node loop = nodes_[header.getNumber()];
  for (llvm::SmallVector<const BasicBlock*, 16> pending{&header}; !pending.empty();) {
    const BasicBlock* block = pending.pop_back_val();
    for (const BasicBlock* from : llvm::predecessors(block)) {
      if (nodes_[from->getNumber()].first == 0) continue;
      const unsigned number = outermost(from->getNumber());
      const bool isDescendant = loop.first <= nodes_[number].first && nodes_[number].first <= loop.last;
      if (!isDescendant && block != &header) return false;
      if (!isDescendant || number == header.getNumber()) continue;
      nodes_[number].header = header.getNumber();
      pending.push_back(blocks_[number]);
    }
  }
  return true;
}

unsigned ReducibilityTest::outermost(unsigned number) {
  while (nodes_[number].header != number) number = nodes_[number].header = nodes_[nodes_[number].header].header;
  return number;
}

}  // namespace ocl2spv::ir
