#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Gives each loop one entry. SPIR-V allows more, but Mesa hangs on them, and other drivers optimise them badly.
void makeLoopsReducible(const Job& job);

}  // namespace ocl2spv::adapt
