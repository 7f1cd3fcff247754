#pragma once

#include <span>
#include <string>
#include <string_view>

#include "command.h"

namespace ocl2spv::cli {

/// `programName` is the last part of argv[0]; one that starts with "llvm-spirv" selects that tool's defaults.
/// Throws UsageError, or Failure if a device profile cannot be read.
Command parseCommandLine(std::string_view programName, std::span<const std::string> arguments, OptionTable more = {});

// The rows of these tables write to `command`.

OptionTable ownOptions(Command& command);
/// The options of llvm-spirv that have no counterpart among our own.
OptionTable llvmSpirvOptions(Command& command);

}  // namespace ocl2spv::cli
