#include "builtins/groups/intel_subgroups.h"

namespace ocl2spv::builtins::intel_subgroups {
namespace {

struct Element {
  std::string_view suffix;
  Scalars scalar;
  unsigned mostLanes;
  target::Feature feature;
};

constexpr auto kElements = std::to_array<Element>({
    {"", kUInt, 8, kFeature},
    {"_ui", kUInt, 8, kFeature},
    {"_uc", kUChar, 16, kCharFeature},
    {"_us", kUShort, 16, kShortFeature},
    {"_ul", kULong, 16, "cl_intel_subgroups_long"},
});

/// Calls `visit(rest, isRead, element, lanes)` for each name.
template <typename Visit>
void forEachBlock(Visit visit) {
  for (const bool isRead : {true, false}) {
    for (const Element& element : kElements) {
      const std::string stem = std::string(isRead ? "read" : "write").append(element.suffix);
      for (unsigned lanes = 1; lanes <= element.mostLanes; lanes *= 2) {
        visit(lanes == 1 ? stem : stem + std::to_string(lanes), isRead, element, lanes);
      }
    }
  }
}

}  // namespace

void parseBlock(std::string_view rest, const RowVisitor& visit) {
  forEachBlock([&](const std::string& name, bool isRead, const Element& element, unsigned lanes) {
    if (name != rest) return;
    // Each is the __spirv_ row of its instruction, for one type.
    for (const Row& row : kRows) {
      if (!row.name.ends_with(isRead ? "BlockReadINTEL" : "BlockWriteINTEL")) continue;
      std::vector<Overload> overloads(row.overloads.begin(), row.overloads.end());
      for (Overload& overload : overloads) {
        overload.scalars = element.scalar;
        overload.lanes = Lanes::of(lanes);
      }
      visit({.overloads = overloads, .writes = row.writes, .feature = element.feature});
    }
  });
}

std::vector<std::string> listBlocks() {
  std::vector<std::string> rests;
  forEachBlock([&](const std::string& name, bool, const Element&, unsigned) { rests.push_back(name); });
  return rests;
}

}  // namespace ocl2spv::builtins::intel_subgroups
