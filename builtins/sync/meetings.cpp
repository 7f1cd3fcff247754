#include "builtins/sync/meetings.h"

#include <spirv/unified1/spirv.hpp11>

#include <algorithm>
#include <array>
#include <string_view>

namespace ocl2spv::builtins {
namespace {

constexpr auto kGroupPrefixes = std::to_array<std::string_view>(
    {"work_group_", "sub_group_", "intel_sub_group_", "async_work_group_", "wait_group_events", "__work_group_",
     "__sub_group_", "__spirv_ControlBarrier", "__spirv_Group", "__spirv_Subgroup"});

/// These work on whichever work-items are active.
constexpr auto kNonUniformPrefixes = std::to_array<std::string_view>(
    {"sub_group_ballot", "sub_group_broadcast_first", "sub_group_clustered_", "sub_group_elect",
     "sub_group_inverse_ballot", "sub_group_non_uniform_", "sub_group_rotate", "sub_group_shuffle",
     "intel_sub_group_shuffle", "__spirv_GroupNonUniform", "__spirv_SubgroupShuffle"});

}  // namespace

Meeting meetingOf(const mangle::Signature& builtin, std::optional<std::uint64_t> firstArgument) {
  const std::string_view name = builtin.stem();
  const bool spellsWorkGroup = firstArgument == static_cast<std::uint64_t>(spv::Scope::Workgroup);
  if (name == "barrier" || name == "work_group_barrier" || (name == "__spirv_ControlBarrier" && spellsWorkGroup)) {
    return Meeting::WorkGroupBarrier;
  }
  const auto begins = [&](std::string_view prefix) { return name.starts_with(prefix); };
  const bool needsAll =
      std::ranges::any_of(kGroupPrefixes, begins) && std::ranges::none_of(kNonUniformPrefixes, begins);
  return needsAll ? Meeting::Collective : Meeting::None;
}

}  // namespace ocl2spv::builtins
