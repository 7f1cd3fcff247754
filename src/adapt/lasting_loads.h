#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// For PoCL, a load from shared memory becomes volatile if its value may be needed after a barrier. PoCL would load it
/// again there, when it may have been overwritten.
void fixLastingLoads(const Job& job);

}  // namespace ocl2spv::adapt
