#pragma once

namespace llvm {
class PassBuilder;
}

namespace ocl2spv::frontend {

/// Spares the optimiser what a whole program does not need: functions that no kernel reaches, and kernels' twins.
void prunePrograms(llvm::PassBuilder& builder);

}  // namespace ocl2spv::frontend
