#pragma once

#include "compiler.h"

namespace layer {

/// Runs a program that takes the command line of ocl2spv.
Compilation compileWithCommand(const char* program, const Request& request);

}  // namespace layer
