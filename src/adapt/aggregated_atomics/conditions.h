#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

#include "adapt/aggregated_atomics/divergence.h"

namespace ocl2spv::adapt::atomics {

/// The blocks where a barrier would make PoCL run every work-item along the path of the first: those behind a uniform
/// branch, in a kernel that has a divergent one too.
llvm::DenseSet<const llvm::BasicBlock*> conditionalBesideDivergence(llvm::Module& module, const Divergence& divergence);

}  // namespace ocl2spv::adapt::atomics
