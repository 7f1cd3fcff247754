#pragma once

#include <span>

#include "command.h"
#include "source_input.h"

namespace ocl2spv::cli {

/// Of several jobs, each runs in a process of its own, so that one which fails does not stop the others.
ExitStatus superviseJobs(const Command& command, std::span<const Job> jobs, const FrontEnd* frontEnd);

}  // namespace ocl2spv::cli
