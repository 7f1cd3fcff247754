#include "builtins/math/extended_names.h"

#include <span>

#include "builtins/integer/integer.h"
#include "builtins/math/common.h"
#include "builtins/math/geometric.h"
#include "builtins/math/math.h"
#include "builtins/relational/selection.h"
#include "spirv/facts.h"

namespace ocl2spv::builtins::extended_names {
namespace {

constexpr std::array<std::span<const Row>, 6> kTables{math::kRows,   math::kFastRows,  integer::kRows,
                                                      common::kRows, geometric::kRows, selection::kRows};

std::string_view instructionName(const Row& row) { return spirv::nameOf(std::get<Extended>(row.writes).instruction); }

}  // namespace

void parse(std::string_view rest, const RowVisitor& visit) {
  for (const std::span<const Row> table : kTables) {
    for (const Row& row : table) {
      if (instructionName(row) == rest) visit(row);
    }
  }
}

std::vector<std::string> list() {
  std::vector<std::string> names;
  for (const std::span<const Row> table : kTables) {
    for (const Row& row : table) names.emplace_back(instructionName(row));
  }
  return names;
}

}  // namespace ocl2spv::builtins::extended_names
