#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Prepares addresses of functions and indirect calls for SPV_INTEL_function_pointers, or does without them.
void settleFunctionPointers(const Job& job);

/// Completes the move of virtual tables to constant memory, if that has begun.
void findMovedVirtualTables(const Job& job);

}  // namespace ocl2spv::adapt
