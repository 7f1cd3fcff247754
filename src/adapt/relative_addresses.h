#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Leaves no address of a variable in the initialisers of a complete program.
void makeAddressesRelative(const Job& job);

}  // namespace ocl2spv::adapt
