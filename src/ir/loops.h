#pragma once

#include <llvm/IR/Function.h>

#include "ir/reducibility.h"
#include "support/budget.h"

namespace ocl2spv::ir {

/// Gives each loop one entry.
void makeReducible(llvm::Function& function, Budget& budget, ReducibilityTest& test);

}  // namespace ocl2spv::ir
