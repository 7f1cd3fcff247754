#include "builtins/registry/table.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "builtins/registry/families.h"

namespace ocl2spv::builtins {
namespace {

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

std::string_view stemOf(std::string_view symbol) {
  std::string_view name = mangle::leadingName(symbol);
  if (name.empty()) name = mangle::withoutVariant(symbol);
  return name.starts_with(mangle::kSpirvPrefix) ? name.substr(0, name.find("_R", mangle::kSpirvPrefix.size())) : name;
}

std::span<const Row> rowsOf(std::string_view symbol) {
  const std::string_view name = stemOf(symbol);
  const std::span<const Row> rows = kIndex[probe(kIndex, name)].rows();
  return rows.empty() && name.starts_with(kExtendedPrefix) ? rowsOf(name.substr(kExtendedPrefix.size())) : rows;
}

void forEachRow(std::string_view name, const RowVisitor& visit) {
  const std::span<const Row> rows = kIndex[probe(kIndex, name)].rows();
  for (const Row& row : rows) visit(row);
  if (!rows.empty()) return;
  for (const Family& family : kFamilies) {
    for (const Rule& rule : family.rules) {
      if (!name.starts_with(rule.prefix)) continue;
      rule.parse(name.substr(rule.prefix.size()), [&](Row row) {
        row.name = name;
        visit(row);
      });
    }
  }
}

void forEachRow(const Family& family, const RowVisitor& visit) {
  for (const Row& row : family.rows) visit(row);
  for (const Rule& rule : family.rules) {
    for (const std::string& rest : rule.list()) forEachRow(std::string(rule.prefix) + rest, visit);
  }
}

}  // namespace ocl2spv::builtins
