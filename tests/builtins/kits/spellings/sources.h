// Helpers for writing a kernel once and running it in both spellings.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ocl2spv::test {

enum class Spelling : std::uint8_t { OpenClC, Spirv };

void PrintTo(Spelling spelling, std::ostream* out);

/// The source, and for the __spirv_ spelling before it the macros that turn OpenCL C's names into that.
/// Those may use OVERLOAD for the attribute.
std::string spelled(Spelling spelling, std::string_view macros, std::string_view source);

/// The text with every occurrence of each key replaced.
std::string fill(std::string_view text, const std::vector<std::pair<std::string, std::string>>& replacements);

}  // namespace ocl2spv::test
