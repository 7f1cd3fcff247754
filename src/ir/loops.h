#pragma once

#include "ir/names.h"
#include "ir/reducibility.h"
#include "support/budget.h"

namespace ocl2spv::ir {

/// Gives each loop one entry.
void makeReducible(Function& function, Budget& budget, ReducibilityTest& test);

}  // namespace ocl2spv::ir
