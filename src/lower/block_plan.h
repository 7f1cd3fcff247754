#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "spirv/module.h"

namespace ocl2spv::lower {

/// What must be known of a function's control flow before its blocks are written in one pass: their order, the phi
/// operands that each block has to supply, and the loops that carry unroll hints.
class BlockPlan {
 public:
  static constexpr std::uint32_t kNoEdge = ~std::uint32_t{0};

  /// One operand pair of a phi. The predecessor fills in the value; either may be written first.
  struct PhiEdge {
    const llvm::PHINode* phi = nullptr;
    const llvm::Value* incoming = nullptr;
    std::uint32_t nextOfPredecessor = kNoEdge;
    spirv::Id value;
    spirv::Id predecessor;
    std::size_t position = 0;  ///< Of the pair in the function's words.
  };

  struct Block {
    spirv::Id label;  ///< None if the block is unreachable.
    std::uint32_t rank = 0;
    std::uint32_t firstOutgoingEdge = kNoEdge;
    const llvm::PHINode* lastSuppliedPhi = nullptr;
    // Of a loop's header.
    const llvm::MDNode* loopHints = nullptr;
    const llvm::BasicBlock* latch = nullptr;
  };

  void make(const llvm::Function& function, spirv::Module& module);

  /// The reachable blocks, each after those that dominate it.
  [[nodiscard]] std::span<const llvm::BasicBlock* const> order() const { return order_; }
  Block& operator[](const llvm::BasicBlock* block) { return blocks_[block->getNumber()]; }
  /// In the order of the blocks and their phis.
  [[nodiscard]] std::span<PhiEdge> edges() { return edges_; }
  /// Whether the block can run again within one call.
  bool isInCycle(const llvm::BasicBlock* block);

 private:
  void orderBlocks(const llvm::Function& function, spirv::Module& module);
  void addEdges(const llvm::PHINode& phi);
  void noteLoop(const llvm::BasicBlock& latch);

  std::vector<const llvm::BasicBlock*> order_;
  std::vector<Block> blocks_;
  std::vector<PhiEdge> edges_;
  std::vector<bool> inCycle_;  // Filled when first asked.
};

}  // namespace ocl2spv::lower
