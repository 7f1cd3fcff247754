#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::inline common {

using Words = std::vector<std::string>;

/// The non-empty pieces of `text` between separators.
Words split(std::string_view text, char separator);

std::string inQuotes(std::string_view text);

/// A path as it is written in a rule for make.
std::string quotedForMake(std::string_view path);

/// `text` with spaces after it up to `width`, and at least one.
std::string padded(std::string_view text, std::size_t width);

}  // namespace ocl2spv::inline common
