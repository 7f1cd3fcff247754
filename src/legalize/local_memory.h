#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

namespace ocl2spv::legalize {

/// Leaves local variables outside all constants but addresses. Throws a Refusal that names the constant.
void removeLocalAddressesFromConstants(llvm::Module& module);

/// Leaves local variables without initialisers, and named only by kernels and exports. Throws a Refusal that names the
/// variable. May add a warning.
void settleLocalMemory(llvm::Module& module);

}  // namespace ocl2spv::legalize
