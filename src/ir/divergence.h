// What can differ between the work-items of a group. LLVM's own analysis needs a back end to name its sources.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Dominators.h>

#include <cstddef>
#include <memory>

#include "builtins/registry/writes.h"
#include "ir/calls.h"

namespace ocl2spv::ir {

class Divergence {
 public:
  /// With a scope, which holds all that its functions call, the other functions are not looked at.
  Divergence(llvm::Module& module, bool isLibrary, builtins::Group group, const Functions* scope = nullptr);

  /// Whether all work-items that come to a use together have the same value.
  [[nodiscard]] bool isUniform(const Value* value) const { return !divergent_.contains(value); }
  /// Whether a divergent branch of its own function leads to the block.
  [[nodiscard]] bool isPartial(const BasicBlock& block) const { return partial_.contains(&block); }
  /// Whether all work-items of the group come to the instruction together.
  [[nodiscard]] bool isReachedByAll(const Instruction& instruction) const {
    return !partial_.contains(instruction.getParent()) && !calledByPart_.contains(instruction.getFunction());
  }

 private:
  struct Flow {
    llvm::DominatorTree dominators;
    llvm::PostDomTreeBase<BasicBlock> postDominators;
    std::ptrdiff_t stepsLeft = 0;
    bool isGivenUp = false;
  };

  void seed(Function& function, bool isLibrary);
  [[nodiscard]] bool isUniformBuiltin(const llvm::GlobalObject& declaration) const;
  void mark(Value* value);
  void follow(const Use& use);
  void markResult(Function& function);
  void split(BasicBlock& fork);
  void markPartial(BasicBlock& block, bool isLeftAtDifferentTimes);
  void markPhis(BasicBlock& block);
  bool isAssignedOnce(const AllocaInst& variable, const StoreInst& store);
  void markCallees(const BasicBlock& block);
  void markCalledByPart(Function& function);
  Flow& flowOf(Function& function);

  builtins::Group group_;
  const Functions* scope_;
  llvm::DenseSet<const Value*> divergent_;  ///< A plain variable stands for what it holds.
  llvm::DenseSet<const Value*> variables_;  ///< The allocas that are only loaded and stored.
  llvm::DenseSet<const BasicBlock*> partial_;
  llvm::DenseSet<const BasicBlock*> staggered_;  ///< In a loop that work-items leave at different times.
  llvm::DenseSet<const BasicBlock*> joins_;
  llvm::DenseSet<const Function*> calledByPart_;
  llvm::DenseSet<const Function*> divergentResults_;
  llvm::DenseMap<const Function*, std::unique_ptr<Flow>> flows_;
  llvm::SmallVector<Value*> pending_;
  llvm::SmallVector<const Function*> pendingCallees_;
};

}  // namespace ocl2spv::ir
