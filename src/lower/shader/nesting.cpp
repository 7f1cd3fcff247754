#include "lower/shader/nesting.h"

#include <llvm/IR/CFG.h>

namespace ocl2spv::lower {
namespace {

/// Deeper blocks start again at the top of their loop. SPIR-V allows 1023 levels, but llvmpipe has room for 80.
constexpr unsigned kMostDepth = 40;
constexpr spirv::Limit kDepthLimit{.most = 500, .counted = "levels of nested loops and branches"};

Nest* commonAncestor(Nest* one, Nest* other) {
  while (one != other) {
    if (one->depth < other->depth) std::swap(one, other);
    one = one->parent;
  }
  return one;
}

}  // namespace

Nesting::Nesting(BlockPlan& plan) : plan_(plan), blocks_(plan.order().size() + 1), loops_(blocks_.size()) {
  for (const llvm::BasicBlock* block : plan.order()) of(block).block = block;
  for (const llvm::BasicBlock* block : llvm::reverse(plan.order())) findLoop(*block);
  for (const llvm::BasicBlock* block : plan.order().subspan(1)) place(*block);
}

// The inner loops are known already.
void Nesting::findLoop(const llvm::BasicBlock& header) {
  const std::uint32_t rank = plan_[&header].rank;
  llvm::SmallVector<const llvm::BasicBlock*> pending(llvm::make_filter_range(
      llvm::predecessors(&header), [&](const llvm::BasicBlock* latch) { return plan_[latch].rank >= rank; }));
  if (pending.empty()) return;
  Nest& loop = loops_[rank] = {.block = &header, .isLoop = true};
  of(&header).loop = &loop;
  while (!pending.empty()) {
    Nest* member = &of(pending.pop_back_val());
    for (unsigned levels = 0; member->loop != nullptr; member = member->loop) kDepthLimit.check(++levels);
    if (member == &loop || member->block == nullptr) continue;
    if (plan_[member->block].rank < rank) throw Refusal(Code::Internal, "a loop has several entries");
    member->loop = &loop;
    llvm::append_range(pending, llvm::predecessors(member->block));
  }
}

void Nesting::place(const llvm::BasicBlock& block) {
  Nest& nest = entryOf(&block);
  nest.isArm = true;
  for (const llvm::BasicBlock* predecessor : llvm::predecessors(&block)) {
    if (plan_[predecessor].rank == 0 || plan_[predecessor].rank >= plan_[&block].rank) continue;
    Nest* source = &of(predecessor);
    while (source->loop != nest.loop) source = source->loop;
    nest.isArm &= !source->isLoop && (nest.parent == nullptr || nest.parent == source);
    nest.parent = nest.parent != nullptr ? commonAncestor(nest.parent, source) : source;
  }
  Nest& top = of(nest.loop != nullptr ? nest.loop->block : plan_.order().front());
  if (nest.parent->depth >= kMostDepth && nest.parent != &top) {
    nest.parent = &top;
    nest.isArm = false;
  }
  nest.depth = nest.parent->depth + 1;
  kDepthLimit.check(nest.depth);
  if (!nest.isArm) nest.parent->followers.push_back(&nest);
  if (!nest.isLoop) return;
  of(&block).parent = &nest;
  of(&block).depth = nest.depth + 1;
}

bool Nesting::dominates(const llvm::BasicBlock* definition, const llvm::BasicBlock* use) {
  const Nest& above = entryOf(definition);
  const Nest* below = &of(use);
  while (below->depth > above.depth) below = below->parent;
  return below == &above || below->block == nullptr;
}

}  // namespace ocl2spv::lower
