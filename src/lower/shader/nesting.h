// Where each block of a function goes in structured control flow. Every loop must have one entry.
//
// It is nearly the dominator tree. A block is written within its parent: in an arm of that one's branch if it comes
// from nowhere else, and otherwise after the arms have joined. A loop is a node by itself. Its header is its body, and
// its other children follow it. So work-items that have parted meet again as early as they can.
#pragma once

#include "lower/block_plan.h"

namespace ocl2spv::lower {

struct Nest {
  const llvm::BasicBlock* block = nullptr;  ///< Of a loop, its header.
  bool isLoop = false;
  bool isArm = false;
  Nest* parent = nullptr;
  Nest* loop = nullptr;  ///< The innermost one around it.
  unsigned depth = 0;
  llvm::SmallVector<Nest*, 1> followers;  ///< The children that are no arms, in an order that all jumps follow.
  unsigned arrivals = 0;                  ///< For the writer: the jumps that wait for it.
};

class Nesting {
 public:
  explicit Nesting(BlockPlan& plan);

  Nest& of(const llvm::BasicBlock* block) { return blocks_[plan_[block].rank]; }
  /// What a jump from outside comes to: the block, or the loop that it heads.
  Nest& entryOf(const llvm::BasicBlock* block) {
    Nest& loop = loops_[plan_[block].rank];
    return loop.isLoop ? loop : of(block);
  }
  /// Whether, as the blocks are written, the one is run before any work-item comes to the other.
  bool dominates(const llvm::BasicBlock* definition, const llvm::BasicBlock* use);

 private:
  void findLoop(const llvm::BasicBlock& header);
  void place(const llvm::BasicBlock& block);

  BlockPlan& plan_;
  // By rank.
  std::vector<Nest> blocks_;
  std::vector<Nest> loops_;
};

}  // namespace ocl2spv::lower
