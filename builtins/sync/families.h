#pragma once

#include <array>

#include "builtins/row.h"

namespace ocl2spv::builtins {

inline constexpr std::array<Family, 0> kSyncFamilies{};

}  // namespace ocl2spv::builtins
