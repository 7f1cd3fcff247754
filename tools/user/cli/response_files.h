#pragma once

#include <span>
#include <string>
#include <vector>

namespace ocl2spv::cli {

/// The arguments, with each @FILE before "--" replaced by the words in that file, whose path is added to `read`.
/// Throws UsageError.
std::vector<std::string> expandResponseFiles(std::span<const std::string> arguments, std::vector<std::string>& read);

}  // namespace ocl2spv::cli
