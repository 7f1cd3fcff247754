// What Clang's output needs before an optimiser sees it.
#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::frontend {

/// Clang compares events and queues, and lists the constructor of a template's variable, in ways that LLVM does not
/// allow.
void repairInvalidIr(llvm::Module& module);

/// A program may have a function of its own with a name such as strlen, which an optimiser would take for C's.
void hideOwnLibraryFunctions(llvm::Module& module);

/// LLVM takes `x < 0 ? 0 : (double)x` for a maximum, and loses the sign of a zero as it moves the conversion out. So
/// this moves it first. Returns whether it has moved any.
bool convertAfterChoosingZero(llvm::Function& function);

/// For -cl-zero-init-local-mem-vars.
void clearLocalVariables(llvm::Module& module);

}  // namespace ocl2spv::frontend
