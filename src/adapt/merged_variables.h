#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Lets the address of a private variable escape if a pointer is chosen between it and another. Intel's vectoriser
/// otherwise interleaves the work-items' copies of only some of them, and then follows the pointer wrongly.
void pinMergedVariables(const Job& job);

}  // namespace ocl2spv::adapt
