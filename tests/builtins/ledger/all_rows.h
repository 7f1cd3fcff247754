#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "builtins/registry/table.h"
#include "ledger/entries.h"

namespace ocl2spv::test::ledger {

struct ListedRow {
  RowId id;
  std::string_view family;
  std::size_t overloads;
  bool isData;
};

/// With those that rules make.
inline std::vector<ListedRow> allRows() {
  std::vector<ListedRow> rows;
  for (const builtins::Family& family : builtins::families()) {
    builtins::forEachRow(family, [&](const builtins::Row& row) {
      const std::size_t index = !rows.empty() && rows.back().id.name == row.name ? rows.back().id.index + 1 : 0;
      rows.push_back({.id = {std::string(row.name), index},
                      .family = family.name,
                      .overloads = row.overloads.size(),
                      .isData = !std::holds_alternative<builtins::Custom>(row.writes)});
    });
  }
  return rows;
}

/// The name, with the row's number if it is not the first of that name.
inline std::string spell(const RowId& row) {
  return row.index == 0 ? row.name : row.name + "_row" + std::to_string(row.index + 1);
}

}  // namespace ocl2spv::test::ledger
