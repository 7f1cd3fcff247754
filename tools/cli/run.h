#pragma once

#include <functional>

#include "command.h"

namespace ocl2spv::cli {

/// Does what the command that `parse` returns asks for, and reports every error, those of `parse` too.
ExitStatus run(const std::string& programName, const std::function<Command()>& parse);

}  // namespace ocl2spv::cli
