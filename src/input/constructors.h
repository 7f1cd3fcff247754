// Global constructors and destructors. A module cannot ask its driver to run them.
#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <vector>

namespace ocl2spv::input {

/// Adds the constructors and destructors of one input to `roots`, and marks the constructors for their pass.
/// May add warnings to `diagnostics`.
void keepConstructors(llvm::Module& module, std::vector<llvm::GlobalValue*>& roots,
                      std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::input
