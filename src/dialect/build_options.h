// The options of clBuildProgram and clCompileProgram.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::dialect {

/// Splits at white space. Double quotes group words. After a backslash, a quote or a blank stands for itself.
std::vector<std::string> splitBuildOptions(std::string_view text);

/// Whether parseBuildOptions takes the word, and whether it then takes the next as its value.
bool isSourceOption(std::string_view option);
bool takesSeparateValue(std::string_view option);

/// The words of splitBuildOptions in Clang's terms. Throws a Refusal for an option that could make Clang print, write
/// or load anything.
std::vector<std::string> parseBuildOptions(std::string_view text);

}  // namespace ocl2spv::dialect
