// __spirv_ocl_<instruction>, derived from the rows of the OpenCL C functions that are OpenCL.std instructions.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/row.h"

namespace ocl2spv::builtins::extended_names {

std::optional<Recipe> parse(std::string_view rest);
std::vector<std::string> list();

inline constexpr auto kRules = std::to_array<Rule>({{.prefix = "__spirv_ocl_", .parse = parse, .list = list}});

}  // namespace ocl2spv::builtins::extended_names
