#include "builtins/arithmetic/extended_names.h"

#include <span>

#include "builtins/arithmetic/common.h"
#include "builtins/arithmetic/geometric.h"
#include "builtins/arithmetic/integer.h"
#include "builtins/arithmetic/math.h"
#include "builtins/arithmetic/selection.h"

namespace ocl2spv::builtins::extended_names {
namespace {

constexpr std::array<std::span<const Row>, 6> kTables{math::kRows,   math::kFastRows,  integer::kRows,
                                                      common::kRows, geometric::kRows, selection::kRows};

/// OpenCL.std has no overloads by sign or kind, so it marks the names that OpenCL C shares between instructions.
std::string instructionName(const Row& row) {
  const std::string name(row.name);
  const Scalars scalars = row.overloads.front().scalars;
  if (scalars.meets(kSigned) != scalars.meets(kUnsigned)) return (scalars.meets(kSigned) ? "s_" : "u_") + name;
  if (name == "clamp") return "fclamp";
  return name == "max" || name == "min" ? "f" + name + "_common" : name;
}

}  // namespace

std::optional<Recipe> parse(std::string_view rest) {
  for (const std::span<const Row> table : kTables) {
    for (const Row& row : table) {
      if (instructionName(row) != rest) continue;
      return Recipe{.overloads = {row.overloads.begin(), row.overloads.end()}, .generator = row.generator};
    }
  }
  return std::nullopt;
}

std::vector<std::string> list() {
  std::vector<std::string> names;
  for (const std::span<const Row> table : kTables) {
    for (const Row& row : table) names.push_back(instructionName(row));
  }
  return names;
}

}  // namespace ocl2spv::builtins::extended_names
