#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "spirv/section.h"

namespace ocl2spv::spirv {

/// Finds equal instructions in a section. It holds offsets only: the section's own words are the keys.
class InternTable {
 public:
  /// Looks for an earlier twin of the instruction at `offset`, ignoring the result id in its word `idIndex`.
  /// Returns the tag given with the twin, or else remembers this instruction under `tag`.
  std::optional<std::uint32_t> findOrInsert(const Section& section, std::size_t offset, unsigned idIndex,
                                            std::uint32_t tag);

 private:
  struct Slot {
    std::uint32_t hash = 0;  // Never 0 in a used slot.
    std::uint32_t offset = 0;
    std::uint32_t tag = 0;
  };

  void grow();

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace ocl2spv::spirv
