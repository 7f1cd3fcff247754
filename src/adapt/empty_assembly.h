#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Replaces each statement of inline assembly that has no instruction.
void replaceEmptyAssembly(const Job& job);

}  // namespace ocl2spv::adapt
