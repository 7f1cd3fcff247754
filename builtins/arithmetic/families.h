#pragma once

#include <array>

#include "builtins/arithmetic/bits.h"
#include "builtins/row.h"

namespace ocl2spv::builtins {

inline constexpr auto kArithmeticFamilies = std::to_array<Family>({
    {.name = "Extended bit operations", .rows = bits::kRows},
});

}  // namespace ocl2spv::builtins
