#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Replaces DPC++'s llvm.fpbuiltin.* by plain operations, with their largest error where the driver must know it.
void meetAccuracies(const Job& job);

}  // namespace ocl2spv::adapt
