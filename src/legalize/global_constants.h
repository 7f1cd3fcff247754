#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// For a target without program-scope global variables: moves the constants in the global address space to constant
/// memory. It takes a legal module and leaves one. Throws Refusal for a constant that cannot move.
void moveGlobalConstants(llvm::Module& module, bool isLibrary);

}  // namespace ocl2spv::legalize
