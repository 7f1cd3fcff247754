#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// With Options::aggregateAtomics: one atomic serves all work-items of a sub-group that update the same address.
void aggregateAtomics(const Job& job);

}  // namespace ocl2spv::adapt
