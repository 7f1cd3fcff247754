#pragma once

#include <span>
#include <string>
#include <string_view>

#include "command.h"

namespace ocl2spv::cli {

/// Whether the program was started as the offline compiler of the Khronos OpenCL conformance test suite.
bool isCtsCompiler(std::string_view programName);

/// Throws UsageError, or Failure if the device's description cannot be read.
Command parseCtsCommandLine(std::span<const std::string> arguments);

std::string ctsHelpText();

}  // namespace ocl2spv::cli
