#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::dialect {

inline constexpr std::string_view kRoundedDivision = "-cl-fp32-correctly-rounded-divide-sqrt";

/// What makes Clang behave like the compiler of the target's runtime, and then the user's options, which win.
std::vector<std::string> clangArguments(const Options& translation, bool isCxx, std::span<const std::string> given);

/// A standard option that only permits something, and that Clang refuses or warns of for SPIR.
bool isPermission(std::string_view option);

}  // namespace ocl2spv::dialect
