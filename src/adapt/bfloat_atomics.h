#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Makes an atomicrmw of each __spirv_ atomic that computes with a bfloat, which the legaliser then sees to.
void spellOutBfloatAtomics(const Job& job);

}  // namespace ocl2spv::adapt
