#include "builtins/table.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "builtins/arithmetic/families.h"
#include "builtins/objects/families.h"
#include "builtins/sync/families.h"

namespace ocl2spv::builtins {
namespace {

template <std::size_t... counts>
constexpr auto join(const std::array<Family, counts>&... lists) {
  std::array<Family, (counts + ...)> all;
  auto end = all.begin();
  ((end = std::ranges::copy(lists, end).out), ...);
  return all;
}

constexpr auto kFamilies = join(kArithmeticFamilies, kSyncFamilies, kObjectFamilies);

/// The rows of one name. It holds no pointer, so the index needs no relocation at start-up.
struct Slot {
  std::uint8_t family = 0;
  std::uint8_t count = 0;  ///< 0 in a free slot.
  std::uint16_t first = 0;

  [[nodiscard]] constexpr std::span<const Row> rows() const { return kFamilies[family].rows.subspan(first, count); }
};

using Index = std::array<Slot, 2048>;

/// The slot that holds the name, or the free one where it belongs: FNV-1a with linear probing.
constexpr std::size_t probe(const Index& index, std::string_view name) {
  std::uint32_t hash = 2166136261U;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  std::size_t place = hash % index.size();
  while (index[place].count != 0 && index[place].rows().front().name != name) place = (place + 1) % index.size();
  return place;
}

// Not constexpr, so a call while the index is built stops the build.
void duplicateBuiltin() {}
void indexIsTooSmall() {}

/// Clang's message shows the arguments of this call, and so the name.
constexpr void requireUnique(std::string_view /*name*/, bool isUnique) {
  if (!isUnique) duplicateBuiltin();
}

constexpr bool hasOtherOverloads(const Row& row, std::span<const Row> earlier) {
  return std::ranges::none_of(earlier,
                              [&](const Row& other) { return other.overloads.data() == row.overloads.data(); });
}

consteval Index buildIndex() {
  Index index;
  std::size_t used = 0;
  for (std::size_t family = 0; family < kFamilies.size(); ++family) {
    for (std::size_t position = 0; position < kFamilies[family].rows.size(); ++position) {
      const Row& row = kFamilies[family].rows[position];
      Slot& slot = index[probe(index, row.name)];
      if (slot.count == 0) {
        slot = {.family = static_cast<std::uint8_t>(family), .first = static_cast<std::uint16_t>(position)};
        if (++used > index.size() / 2) indexIsTooSmall();
      }
      const bool isNeighbour = slot.family == family && std::size_t{slot.first} + slot.count == position;
      requireUnique(row.name, isNeighbour && hasOtherOverloads(row, slot.rows()));
      ++slot.count;
    }
  }
  return index;
}

constexpr Index kIndex = buildIndex();

}  // namespace

std::span<const Family> families() { return kFamilies; }

std::span<const Row> findRows(std::string_view name) { return kIndex[probe(kIndex, name)].rows(); }

}  // namespace ocl2spv::builtins
