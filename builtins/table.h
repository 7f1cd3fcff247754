// All families, and the index over their rows that the compiler builds.
#pragma once

#include <span>
#include <string_view>

#include "builtins/row.h"

namespace ocl2spv::builtins {

std::span<const Family> families();

/// The rows of one name; empty if there are none.
std::span<const Row> findRows(std::string_view name);

}  // namespace ocl2spv::builtins
