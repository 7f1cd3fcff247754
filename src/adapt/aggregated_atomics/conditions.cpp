#include "adapt/aggregated_atomics/conditions.h"

#include <llvm/ADT/SetVector.h>

#include <cstddef>

namespace ocl2spv::adapt::atomics {
namespace {

using Functions = llvm::SmallSetVector<const llvm::Function*, 16>;

void addCallees(const llvm::BasicBlock& block, Functions& functions) {
  for (const llvm::Instruction& instruction : block) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call != nullptr && call->getCalledFunction() != nullptr) functions.insert(call->getCalledFunction());
  }
}

void addAllCallees(Functions& functions) {
  for (std::size_t i = 0; i < functions.size(); ++i) {
    for (const llvm::BasicBlock& block : *functions[i]) addCallees(block, functions);
  }
}

Functions runBesideDivergence(const llvm::Module& module, const Divergence& divergence) {
  Functions functions;
  for (const llvm::Function& function : module) {
    if (llvm::any_of(function, [&](const llvm::BasicBlock& block) { return divergence.isPartial(block); }))
      functions.insert(&function);
  }
  for (std::size_t i = 0; i < functions.size(); ++i) {
    for (const llvm::User* user : functions[i]->users()) {
      if (const auto* call = llvm::dyn_cast<llvm::CallInst>(user)) functions.insert(call->getFunction());
    }
  }
  addAllCallees(functions);
  return functions;
}

}  // namespace

llvm::DenseSet<const llvm::BasicBlock*> conditionalBesideDivergence(llvm::Module& module,
                                                                    const Divergence& divergence) {
  const Functions beside = runBesideDivergence(module, divergence);
  llvm::DenseSet<const llvm::BasicBlock*> blocks;
  Functions calledConditionally;
  for (llvm::Function& function : module) {
    if (function.isDeclaration() || !beside.contains(&function)) continue;
    llvm::PostDomTreeBase<llvm::BasicBlock> postDominators;
    postDominators.recalculate(function);
    for (const llvm::BasicBlock& block : function) {
      if (postDominators.dominates(&block, &function.front())) continue;
      blocks.insert(&block);
      addCallees(block, calledConditionally);
    }
  }
  addAllCallees(calledConditionally);
  for (const llvm::Function* function : calledConditionally) blocks.insert_range(llvm::make_pointer_range(*function));
  return blocks;
}

}  // namespace ocl2spv::adapt::atomics
