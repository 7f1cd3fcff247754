#pragma once

#include <vector>

#include "engine/results.h"
#include "engine/settings.h"

namespace ocl2spv::conformance {

/// Runs every case through every translator for every environment, in parallel. The rows keep the cases' order.
Results sweep(std::vector<Case> cases, const Settings& settings);

}  // namespace ocl2spv::conformance
