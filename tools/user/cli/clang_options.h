#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "command.h"

namespace ocl2spv::cli {

/// If `arguments` starts with an option meant for Clang, records it. Returns how many arguments that took.
std::size_t takeClangOption(std::span<const std::string> arguments, SourceOptions& source);

}  // namespace ocl2spv::cli
