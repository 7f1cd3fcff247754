#include "spirv/intern_table.h"

#include <algorithm>
#include <span>
#include <utility>

namespace ocl2spv::spirv {
namespace {

using Words = std::span<const std::uint32_t>;

Words instructionAt(const Section& section, std::size_t offset) {
  return section.words().subspan(offset, section.words()[offset] >> spv::WordCountShift);
}

std::uint32_t hashOf(Words words, unsigned idIndex) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == idIndex) continue;
    hash = (hash ^ words[i]) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return static_cast<std::uint32_t>(hash) | 1U << 31;
}

bool areTwins(Words left, Words right, unsigned idIndex) {
  return left[0] == right[0] && std::ranges::equal(left.first(idIndex), right.first(idIndex)) &&
         std::ranges::equal(left.subspan(idIndex + 1), right.subspan(idIndex + 1));
}

}  // namespace

std::optional<std::uint32_t> InternTable::findOrInsert(const Section& section, std::size_t offset, unsigned idIndex,
                                                       std::uint32_t tag) {
  if (2 * used_ >= slots_.size()) grow();
  const Words words = instructionAt(section, offset);
  const std::uint32_t hash = hashOf(words, idIndex);
  for (std::size_t index = hash;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.hash == 0) {
      slot = {.hash = hash, .offset = static_cast<std::uint32_t>(offset), .tag = tag};
      ++used_;
      return std::nullopt;
    }
    if (slot.hash == hash && areTwins(words, instructionAt(section, slot.offset), idIndex)) return slot.tag;
  }
}

void InternTable::grow() {
  const std::size_t size = std::max<std::size_t>(128, 2 * slots_.size());
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.hash == 0) continue;
    std::size_t index = slot.hash;
    while (slots_[index & (size - 1)].hash != 0) ++index;
    slots_[index & (size - 1)] = slot;
  }
}

}  // namespace ocl2spv::spirv
