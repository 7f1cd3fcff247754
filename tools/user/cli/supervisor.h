#pragma once

#include <span>

#include "command.h"

namespace ocl2spv::cli {

/// Runs each job in a process of its own, and reports those that die. One failed job does not stop the others.
ExitStatus superviseJobs(const Command& command, std::span<const Job> jobs);

}  // namespace ocl2spv::cli
