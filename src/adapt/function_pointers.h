#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Prepares addresses of functions and indirect calls for SPV_INTEL_function_pointers, or does without them.
void settleFunctionPointers(const Job& job);

}  // namespace ocl2spv::adapt
