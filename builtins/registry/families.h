#pragma once

#include <array>

#include "builtins/atomics/atomics.h"
#include "builtins/barriers/barriers.h"
#include "builtins/clock/clock.h"
#include "builtins/conversion/conversion.h"
#include "builtins/conversion/short_floats.h"
#include "builtins/dot/arm_dot.h"
#include "builtins/dot/dot.h"
#include "builtins/enqueue/enqueue.h"
#include "builtins/enqueue/events.h"
#include "builtins/enqueue/ndranges.h"
#include "builtins/groups/group_arithmetic.h"
#include "builtins/groups/groups.h"
#include "builtins/groups/intel_subgroups.h"
#include "builtins/images/image_access.h"
#include "builtins/images/image_queries.h"
#include "builtins/images/media_blocks.h"
#include "builtins/images/samplers.h"
#include "builtins/instructions/instructions.h"
#include "builtins/integer/amd_media.h"
#include "builtins/integer/bits.h"
#include "builtins/integer/integer.h"
#include "builtins/math/common.h"
#include "builtins/math/extended_names.h"
#include "builtins/math/geometric.h"
#include "builtins/math/math.h"
#include "builtins/matrices/intel_matrices.h"
#include "builtins/matrices/matrices.h"
#include "builtins/memory/address_spaces.h"
#include "builtins/memory/async_copies.h"
#include "builtins/memory/vector_memory.h"
#include "builtins/pipes/pipes.h"
#include "builtins/printing/printing.h"
#include "builtins/registry/row.h"
#include "builtins/relational/relational.h"
#include "builtins/relational/selection.h"
#include "builtins/specialization/specialization.h"
#include "builtins/work_items/work_items.h"

namespace ocl2spv::builtins {

inline constexpr auto kFamilies = std::to_array<Family>({
    {.name = "Math functions", .rows = math::kRows},
    {.name = "Half-precision and native math functions", .rows = math::kFastRows},
    {.name = "Integer functions", .rows = integer::kRows},
    {.name = "Common functions", .rows = common::kRows},
    {.name = "Geometric functions", .rows = geometric::kRows},
    {.name = "Dot products", .rows = dot::kRows},
    {.name = "Relational functions", .rows = relational::kRows},
    {.name = "Selection and shuffles", .rows = selection::kRows},
    {.name = "Conversions", .rules = conversion::kRules},
    {.name = "Conversions to shorter floats", .rows = short_floats::kRows, .rules = short_floats::kRules},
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
    {.name = "SPIR-V: specialisation constants", .rows = specialization::kSpirvRows},
    {.name = "Barriers and fences", .rows = barriers::kRows},
    {.name = "Legacy atomics", .rows = atomics::kLegacyRows},
    {.name = "C11 atomics", .rows = atomics::kC11Rows},
    {.name = "Atomics, SPIR-V spelling", .rows = atomics::kSpirvRows},
    {.name = "Group functions", .rows = groups::kRows},
    {.name = "Group functions, SPIR-V spelling", .rows = groups::kSpirvRows},
    {.name = "Group reductions and scans", .rows = groups::kSpirvArithmeticRows, .rules = groups::kArithmeticRules},
    {.name = "Intel sub-groups", .rows = intel_subgroups::kRows, .rules = intel_subgroups::kRules},
    {.name = "Cooperative matrices", .rows = matrices::kRows},
    {.name = "Intel's sub-group matrices", .rows = intel_matrices::kRows, .rules = intel_matrices::kRules},
    {.name = "Work-item queries", .rows = work_items::kRows},
    {.name = "Image reads and writes", .rows = image_access::kRows},
    {.name = "Samplers", .rows = samplers::kRows},
    {.name = "Image queries", .rows = image_queries::kRows},
    {.name = "Media block reads and writes", .rows = media_blocks::kRows},
    {.name = "Async copies and prefetch", .rows = async_copies::kRows},
    {.name = "Pipes", .rows = pipes::kRows},
    {.name = "Address spaces", .rows = address_spaces::kRows},
    {.name = "ND-ranges", .rows = ndranges::kRows},
    {.name = "Device enqueue", .rows = enqueue::kRows},
    {.name = "Device events", .rows = events::kRows},
    {.name = "Kernel clock", .rows = kernel_clock::kRows},
    {.name = "Printing", .rows = printing::kRows},
});

}  // namespace ocl2spv::builtins
