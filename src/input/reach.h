#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::input {

/// Reads the bodies that `roots` reach through calls, constants and initialisers, and erases every other function
/// and variable without reading it.
void keepReached(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> roots);

}  // namespace ocl2spv::input
