#pragma once

#include "adapt/adapt.h"
#include "adapt/generic_pointers/inference.h"

namespace ocl2spv::adapt::generic {

/// Adds an error for the first pointer in each function that cannot do without the generic space.
bool reportObstacles(const Job& job, const Inference& inference, Roles& roles);

}  // namespace ocl2spv::adapt::generic
