// Overflow under nsw or nuw gives poison, which a program may ignore, and optimisers speculate such sums. Under
// SPIR-V's decorations it is undefined behaviour. So a flag is passed on only where poison would be undefined behaviour
// too.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instruction.h>

#include "spirv/module.h"

namespace ocl2spv::lower {

class WrapHints {
 public:
  explicit WrapHints(const spirv::Module& module);

  /// Whether the target takes the decorations, and the rest of the block cannot survive poison from `operation`.
  bool areSafeOn(const llvm::Instruction& operation);

 private:
  void analyse(const llvm::BasicBlock& block);

  const spirv::Module& module_;
  bool areGranted_;
  const llvm::BasicBlock* block_ = nullptr;
  llvm::DenseSet<const llvm::Instruction*> safe_;
};

}  // namespace ocl2spv::lower
