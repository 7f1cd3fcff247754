// Passes that run on Clang's output before the optimiser does.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace ocl2spv::frontend {

/// Clang compares events and queues in a way that LLVM does not allow.
void repairComparisons(llvm::PassBuilder& builder);

/// For -cl-zero-init-local-mem-vars.
void clearLocalVariables(llvm::PassBuilder& builder);

}  // namespace ocl2spv::frontend
