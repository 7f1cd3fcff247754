#include "builtins/registry/meetings.h"

#include <algorithm>

#include "builtins/registry/table.h"

namespace ocl2spv::builtins {

Meeting meetingOf(const mangle::Signature& builtin, std::optional<std::uint64_t> firstArgument) {
  Meeting meeting = Meeting::None;
  forEachRow(builtin.stem(), [&](const Row& row) {
    if (const auto* barrier = std::get_if<Barrier>(&row.writes)) {
      const bool spellsWork = firstArgument == static_cast<std::uint64_t>(spv::Scope::Workgroup);
      const bool isWhole = barrier->group == Group::Argument ? spellsWork : barrier->group == Group::Work;
      meeting =
          isWhole && barrier->opcode == spv::Op::OpControlBarrier ? Meeting::WorkGroupBarrier : Meeting::Collective;
    }
    for (const std::string& name : instructionsOf(row)) {
      // The others work on whichever work-items are active.
      if (name.starts_with("OpGroupNonUniform") || name.starts_with("OpSubgroupShuffle")) continue;
      if (name.starts_with("OpGroup") || name.starts_with("OpSubgroup") || name.starts_with("OpCooperativeMatrix"))
        meeting = Meeting::Collective;
    }
  });
  return meeting;
}

}  // namespace ocl2spv::builtins
