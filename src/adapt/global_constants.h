#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Moves constants from global to constant memory if the target has no global variables.
void moveGlobalConstants(const Job& job);

}  // namespace ocl2spv::adapt
