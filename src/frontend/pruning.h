#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::frontend {

/// Spares an optimiser what a whole program does not need: functions that no kernel reaches, and kernels' twins. It
/// leaves a module without a kernel alone.
void prune(llvm::Module& module);

}  // namespace ocl2spv::frontend
