#pragma once

#include <vector>

#include "command.h"

namespace ocl2spv::cli {

/// The modules that a command asks for: one from all inputs, or with -j or --output-dir one from each.
/// Throws UsageError.
std::vector<Job> planJobs(const Command& command);

}  // namespace ocl2spv::cli
