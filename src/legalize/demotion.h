// For rewrites that redirect edges: values that travel in private variables do not mind how control gets there.
#pragma once

#include <llvm/IR/Function.h>

namespace ocl2spv::legalize {

/// Replaces each phi of the block with a variable, which the predecessors set.
void demotePhis(llvm::BasicBlock& block);

/// Passes each value through a variable to those uses that it no longer dominates.
void restoreDominance(llvm::Function& function);

}  // namespace ocl2spv::legalize
