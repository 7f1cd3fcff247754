#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// For a target without generic pointers: a load through a private pointer that is chosen at run time becomes volatile.
/// Mesa reuses an earlier value for such a load although the variable has since been assigned to by name.
void repeatChosenLoads(const Job& job);

}  // namespace ocl2spv::adapt
