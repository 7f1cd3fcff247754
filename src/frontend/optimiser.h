// The default level of optimisation.
#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::frontend {

void optimise(llvm::Module& module, bool isWholeProgram);

/// Leaves that to optimiseLinked.
void markAsPrecompiled(llvm::Module& module);

}  // namespace ocl2spv::frontend
