#pragma once

#include <string>
#include <string_view>

namespace ocl2spv::conformance {

/// The first error in a tool's log without its file, line, function, quoted names and ids, so that cases which fail for
/// one reason get the same text.
std::string causeOf(std::string_view log, std::string_view inputPath);

/// Whether every error in ocl2spv's log says that the target lacks a feature.
bool onlyLacksFeatures(std::string_view log);

}  // namespace ocl2spv::conformance
