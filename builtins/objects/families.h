#pragma once

#include <array>

#include "builtins/row.h"

namespace ocl2spv::builtins {

inline constexpr std::array<Family, 0> kObjectFamilies{};

}  // namespace ocl2spv::builtins
