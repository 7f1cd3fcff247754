// Global constructors and destructors. No runtime runs anything when it loads a program.
#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <vector>

#include "support/budget.h"

namespace ocl2spv::input {

/// Adds the constructors and destructors of one input to `roots`, and marks the constructors for runConstructors.
/// May add warnings to `diagnostics`.
void keepConstructors(llvm::Module& module, std::vector<llvm::GlobalValue*>& roots,
                      std::vector<Diagnostic>& diagnostics);

/// Gives the variables of the linked module the values that the constructors would. Refuses a constructor that only a
/// device can run, unless it is a kernel that the options name.
void runConstructors(llvm::Module& module, const Options& options, Budget& budget);

}  // namespace ocl2spv::input
