// __spirv_ocl_<instruction>, derived from the rows of the OpenCL C functions that are OpenCL.std instructions.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::extended_names {

void parse(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> list();

inline constexpr auto kRules = std::to_array<Rule>({{.prefix = kExtendedPrefix, .parse = parse, .list = list}});

}  // namespace ocl2spv::builtins::extended_names
