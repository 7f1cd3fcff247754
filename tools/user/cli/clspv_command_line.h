// Under the name clspv, the program takes the flags that clvk passes to its compiler.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "command.h"

namespace ocl2spv::cli {

inline bool isClspv(std::string_view programName) { return programName == "clspv"; }

/// Throws UsageError, also for a flag whose meaning ocl2spv cannot give.
Command parseClspvCommandLine(std::span<const std::string> arguments);

}  // namespace ocl2spv::cli
