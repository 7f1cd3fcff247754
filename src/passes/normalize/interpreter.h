// Runs a function while it is translated. LLVM's own evaluator follows no loop, gives up on the constructors of
// unoptimised C++ for OpenCL, and would add 8 MB to every program.
#pragma once

#include "passes/normalize/interpreter/memory.h"

namespace ocl2spv::passes::normalize {

/// Leaves what a function without parameters stores in the initialisers of the variables. Throws NotConstant.
void interpret(Function& function, Budget& budget);

}  // namespace ocl2spv::passes::normalize
