#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Makes shuffles and broadcasts of a class, such as SYCL's half, exchange its bytes as integers.
void unwrapExchanges(const Job& job);

}  // namespace ocl2spv::adapt
