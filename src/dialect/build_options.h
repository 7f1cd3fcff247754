// The options of clBuildProgram and clCompileProgram.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::dialect {

/// Splits at white space. Double quotes group words, and \" is a quote itself.
std::vector<std::string> splitBuildOptions(std::string_view text);

/// The same in Clang's words. Throws a Refusal for an option that could make Clang print, write or load anything.
std::vector<std::string> parseBuildOptions(std::string_view text);

}  // namespace ocl2spv::dialect
