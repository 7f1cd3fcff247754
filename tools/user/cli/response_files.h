#pragma once

#include <span>
#include <string>
#include <vector>

namespace ocl2spv::cli {

/// The arguments, with each @FILE before "--" replaced by the words in that file. Throws UsageError.
std::vector<std::string> expandResponseFiles(std::span<const std::string> arguments);

}  // namespace ocl2spv::cli
