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

inline constexpr std::string_view kThroughFloat = "`half` is computed as `float`. That needs nothing";
inline constexpr std::string_view kPlainFormulas = "Integer formulas, which need nothing";
inline constexpr std::string_view kAtomicFallbacks =
    "Float atomics are compare-exchange loops, which need integer atomics as wide. A relaxed atomic of device scope "
    "needs nothing";
inline constexpr std::string_view kGroupFallbacks =
    "Work-group functions need local memory. Sub-group functions are made of whichever others the target has, or of "
    "sub-groups of one";

inline constexpr auto kFamilies = std::to_array<Family>({
    {.name = "Math functions", .rows = math::kRows, .fallback = kThroughFloat},
    {.name = "Half-precision and native math functions", .rows = math::kFastRows},
    {.name = "Integer functions", .rows = integer::kRows},
    {.name = "Common functions", .rows = common::kRows, .fallback = kThroughFloat},
    {.name = "Geometric functions", .rows = geometric::kRows, .fallback = kThroughFloat},
    {.name = "Dot products", .rows = dot::kRows, .fallback = kPlainFormulas},
    {.name = "Relational functions", .rows = relational::kRows, .fallback = kThroughFloat},
    {.name = "Selection and shuffles", .rows = selection::kRows, .fallback = kThroughFloat},
    {.name = "Conversions", .rules = conversion::kRules, .fallback = kThroughFloat},
    {.name = "Conversions to shorter floats", .rows = short_floats::kRows, .rules = short_floats::kRules},
    {.name = "Vector loads and stores", .rules = vector_memory::kRules, .fallback = kThroughFloat},
    {.name = "Extended bit operations", .rows = bits::kRows, .fallback = kPlainFormulas},
    {.name = "AMD media operations", .rows = amd_media::kRows},
    {.name = "Arm dot products", .rows = arm_dot::kRows},
    {.name = "SPIR-V: OpenCL.std",
     .rows = vector_memory::kSpirvRows,
     .rules = extended_names::kRules,
     .fallback = kThroughFloat},
    {.name = "SPIR-V: arithmetic and memory", .rows = instructions::kSpirvRows, .fallback = kThroughFloat},
    {.name = "SPIR-V: bit fields", .rows = bits::kSpirvRows, .fallback = kPlainFormulas},
    {.name = "SPIR-V: conversions", .rows = conversion::kSpirvRows, .fallback = kThroughFloat},
    {.name = "SPIR-V: dot products", .rows = dot::kSpirvRows, .fallback = kPlainFormulas},
    {.name = "SPIR-V: relational instructions", .rows = relational::kSpirvRows, .fallback = kThroughFloat},
    {.name = "SPIR-V: specialisation constants", .rows = specialization::kSpirvRows},
    {.name = "Barriers and fences",
     .rows = barriers::kRows,
     .fallback = "Without sub-groups, the barrier of one is a fence. Named barriers have none"},
    {.name = "Legacy atomics", .rows = atomics::kLegacyRows},
    {.name = "C11 atomics", .rows = atomics::kC11Rows, .fallback = kAtomicFallbacks},
    {.name = "Atomics, SPIR-V spelling", .rows = atomics::kSpirvRows, .fallback = kAtomicFallbacks},
    {.name = "Group functions", .rows = groups::kRows, .fallback = kGroupFallbacks},
    {.name = "Group functions, SPIR-V spelling", .rows = groups::kSpirvRows, .fallback = kGroupFallbacks},
    {.name = "Group reductions and scans",
     .rows = groups::kSpirvArithmeticRows,
     .rules = groups::kArithmeticRules,
     .fallback = kGroupFallbacks},
    {.name = "Intel sub-groups",
     .rows = intel_subgroups::kRows,
     .rules = intel_subgroups::kRules,
     .fallback = "Shuffles as for group functions. Blocks in buffers are plain accesses; blocks in images have none"},
    {.name = "Cooperative matrices", .rows = matrices::kRows},
    {.name = "Intel's sub-group matrices", .rows = intel_matrices::kRows, .rules = intel_matrices::kRules},
    {.name = "Work-item queries",
     .rows = work_items::kRows,
     .fallback = "Sub-groups of one, and formulas for the masks. They need nothing"},
    {.name = "Image reads and writes", .rows = image_access::kRows, .fallback = kThroughFloat},
    {.name = "Samplers", .rows = samplers::kRows},
    {.name = "Image queries", .rows = image_queries::kRows},
    {.name = "Media block reads and writes", .rows = media_blocks::kRows},
    {.name = "Async copies and prefetch",
     .rows = async_copies::kRows,
     .fallback = "Lines, planes and the fence are plain async copies on every target"},
    {.name = "Pipes", .rows = pipes::kRows},
    {.name = "Address spaces", .rows = address_spaces::kRows},
    {.name = "ND-ranges", .rows = ndranges::kRows},
    {.name = "Device enqueue", .rows = enqueue::kRows},
    {.name = "Device events", .rows = events::kRows},
    {.name = "Kernel clock", .rows = kernel_clock::kRows},
    {.name = "Printing", .rows = printing::kRows},
});

}  // namespace ocl2spv::builtins
