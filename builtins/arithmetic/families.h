#pragma once

#include <array>

#include "builtins/arithmetic/amd_media.h"
#include "builtins/arithmetic/arm_dot.h"
#include "builtins/arithmetic/bits.h"
#include "builtins/arithmetic/common.h"
#include "builtins/arithmetic/conversion.h"
#include "builtins/arithmetic/dot.h"
#include "builtins/arithmetic/extended_names.h"
#include "builtins/arithmetic/geometric.h"
#include "builtins/arithmetic/instructions.h"
#include "builtins/arithmetic/integer.h"
#include "builtins/arithmetic/math.h"
#include "builtins/arithmetic/relational.h"
#include "builtins/arithmetic/selection.h"
#include "builtins/arithmetic/specialization.h"
#include "builtins/arithmetic/vector_memory.h"
#include "builtins/row.h"

namespace ocl2spv::builtins {

inline constexpr auto kArithmeticFamilies = std::to_array<Family>({
    {.name = "Math functions", .rows = math::kRows},
    {.name = "Half-precision and native math functions", .rows = math::kFastRows},
    {.name = "Integer functions", .rows = integer::kRows},
    {.name = "Common functions", .rows = common::kRows},
    {.name = "Geometric functions", .rows = geometric::kRows},
    {.name = "Dot products", .rows = dot::kRows},
    {.name = "Relational functions", .rows = relational::kRows},
    {.name = "Selection and shuffles", .rows = selection::kRows},
    {.name = "Conversions", .rules = conversion::kRules},
    {.name = "Vector loads and stores", .rules = vector_memory::kRules},
    {.name = "Extended bit operations", .rows = bits::kRows},
    {.name = "AMD media operations", .rows = amd_media::kRows},
    {.name = "Arm dot products", .rows = arm_dot::kRows},
    {.name = "SPIR-V: OpenCL.std", .rows = vector_memory::kSpirvRows, .rules = extended_names::kRules},
    {.name = "SPIR-V: arithmetic and memory", .rows = instructions::kSpirvRows},
    {.name = "SPIR-V: bit fields", .rows = bits::kSpirvRows},
    {.name = "SPIR-V: conversions", .rows = conversion::kSpirvRows},
    {.name = "SPIR-V: dot products", .rows = dot::kSpirvRows},
    {.name = "SPIR-V: relational instructions", .rows = relational::kSpirvRows},
    {.name = "SPIR-V: specialisation constants", .rows = specialization::kSpirvRows, .rules = specialization::kRules},
});

}  // namespace ocl2spv::builtins
