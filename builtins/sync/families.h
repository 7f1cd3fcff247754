#pragma once

#include <array>

#include "builtins/row.h"
#include "builtins/sync/atomics.h"
#include "builtins/sync/barriers.h"
#include "builtins/sync/group_arithmetic.h"
#include "builtins/sync/groups.h"
#include "builtins/sync/intel_subgroups.h"

namespace ocl2spv::builtins {

inline constexpr auto kSyncFamilies = std::to_array<Family>({
    {.name = "Barriers and fences", .rows = barriers::kRows},
    {.name = "Legacy atomics", .rows = atomics::kLegacyRows},
    {.name = "C11 atomics", .rows = atomics::kC11Rows},
    {.name = "Atomics, SPIR-V spelling", .rows = atomics::kSpirvRows},
    {.name = "Group functions", .rows = groups::kRows},
    {.name = "Group functions, SPIR-V spelling", .rows = groups::kSpirvRows},
    {.name = "Group reductions and scans", .rows = groups::kSpirvArithmeticRows, .rules = groups::kArithmeticRules},
    {.name = "Intel sub-groups", .rows = intel_subgroups::kRows, .rules = intel_subgroups::kRules},
});

}  // namespace ocl2spv::builtins
