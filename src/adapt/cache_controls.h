#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Gives each access that has DPC++'s cache hints an address of its own to carry them, if the target takes them.
void placeCacheControls(const Job& job);

}  // namespace ocl2spv::adapt
