#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Moves program-scope variables from the generic address space, which has no memory of its own, to the global one.
void moveGenericVariables(const Job& job);

}  // namespace ocl2spv::adapt
