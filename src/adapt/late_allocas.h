#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Moves each alloca that can be one variable of its function to the entry block. Marks a function that has others.
void placeLateAllocas(const Job& job);

}  // namespace ocl2spv::adapt
