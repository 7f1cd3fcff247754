#pragma once

#include <llvm/IR/Function.h>

namespace ocl2spv::legalize {

/// Computes, at the start of `function`, each of its constant operands that `isChosen`. That must hold only for
/// expressions and aggregates, and for every one that holds a chosen constant.
void computeConstants(llvm::Function& function, llvm::function_ref<bool(const llvm::Constant*)> isChosen);

}  // namespace ocl2spv::legalize
