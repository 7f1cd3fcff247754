// Passes that run on Clang's output before the optimiser does.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace ocl2spv::frontend {

/// Clang compares events and queues, and lists the constructor of a template's variable, in ways that LLVM does not
/// allow.
void repairInvalidIr(llvm::PassBuilder& builder);

/// For -cl-zero-init-local-mem-vars.
void clearLocalVariables(llvm::PassBuilder& builder);

}  // namespace ocl2spv::frontend
