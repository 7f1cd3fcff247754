#pragma once

#include <cstdint>
#include <vector>

#include "ir/names.h"

namespace ocl2spv::ir {

/// All the values that an integer can have, and perhaps more, if a short search finds that they are few. Otherwise
/// none. It follows what an optimiser makes of a choice between constants, and variables and parameters as well.
std::vector<std::uint64_t> possibleValues(const Value& integer);

}  // namespace ocl2spv::ir
