#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// For a target without `double`, prints the `float` that C has promoted to one.
void narrowPrintedFloats(const Job& job);

}  // namespace ocl2spv::adapt
