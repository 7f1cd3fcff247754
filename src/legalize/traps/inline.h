#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Function.h>

namespace ocl2spv::legalize::traps {

/// Inlines each call of a function that `isChosen`, also those that inlining brings in. They must not be recursive.
void inlineCalls(llvm::Function& caller, llvm::function_ref<bool(const llvm::Function&)> isChosen);

}  // namespace ocl2spv::legalize::traps
