#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Makes llvm.readcyclecounter and llvm.readsteadycounter read a clock of the device.
void readCounters(const Job& job);

}  // namespace ocl2spv::adapt
