#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Function.h>

namespace ocl2spv::legalize::traps {

/// Moves the allocas whose size is fixed to the start of `to`. `growsStack` is that of the function they come from.
void moveVariables(llvm::BasicBlock& from, llvm::BasicBlock& to, bool growsStack);

/// Inlines each call of a function that `isChosen`, also those that inlining brings in. They must not be recursive.
void inlineCalls(llvm::Function& caller, llvm::function_ref<bool(const llvm::Function&)> isChosen);

}  // namespace ocl2spv::legalize::traps
