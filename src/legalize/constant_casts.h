#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// Removes the casts that take a nameless table out of the constant address space. May add variables in address space
/// 0.
void removeConstantCasts(llvm::Module& module);

}  // namespace ocl2spv::legalize
