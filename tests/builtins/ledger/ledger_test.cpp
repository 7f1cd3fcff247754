#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ledger/all_rows.h"
#include "ledger/pages.h"

namespace ocl2spv::test::ledger {
namespace {

constexpr std::array kRuntimes{"intel", "pocl", "mesa", "vulkan"};

/// The verdicts of each overload of each row.
using Ledger = std::map<RowId, std::map<std::size_t, std::set<std::string>>>;

Ledger readLedger() {
  Ledger ledger;
  for (const Sheet& sheet : readSheets()) {
    for (const Entry& entry : sheet.entries) ledger[entry.row][entry.overload].insert(entry.verdict);
  }
  return ledger;
}

bool ran(const std::set<std::string>& verdicts) {
  return std::ranges::any_of(kRuntimes, [&](const char* runtime) { return verdicts.contains(runtime); });
}

TEST(Ledger, EveryRowIsRunOrInspected) {
  const Ledger ledger = readLedger();
  std::string missing;
  for (const ListedRow& row : allRows()) {
    if (!ledger.contains(row.id)) missing += " " + spell(row.id);
  }
  EXPECT_TRUE(missing.empty()) << "No passing test runs or inspects:" << missing;
}

std::string countTable(Ledger& ledger) {
  enum Column : std::uint8_t { Rows, Overloads, FirstRuntime, Inspected = FirstRuntime + kRuntimes.size(), Unchecked };
  std::vector<std::pair<std::string_view, std::array<int, Unchecked + 1>>> families;
  for (const ListedRow& row : allRows()) {
    if (families.empty() || families.back().first != row.family) families.emplace_back().first = row.family;
    auto& counts = families.back().second;
    ++counts[Rows];
    for (std::size_t overload = 0; overload < row.overloads; ++overload) {
      const std::set<std::string>& verdicts = ledger[row.id][overload];
      ++counts[Overloads];
      for (std::size_t runtime = 0; runtime < kRuntimes.size(); ++runtime)
        counts[FirstRuntime + runtime] += verdicts.contains(kRuntimes[runtime]) ? 1 : 0;
      if (!ran(verdicts)) ++counts[verdicts.empty() ? Unchecked : Inspected];
    }
  }
  std::string table =
      "| Family | Rows | Overloads | Run on Intel | Run on PoCL | Run on Mesa | Run on Vulkan | Only inspected | "
      "Unchecked |\n"
      "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n";
  for (const auto& [family, counts] : families) {
    table.append("| ").append(family);
    for (const int count : counts) table += " | " + std::to_string(count);
    table += " |\n";
  }
  return table;
}

std::string gapTable(Ledger& ledger) {
  std::map<std::string, std::set<std::string>> namesByReason;
  for (const ListedRow& row : allRows()) {
    for (std::size_t overload = 0; overload < row.overloads; ++overload) {
      const std::set<std::string>& verdicts = ledger[row.id][overload];
      if (!ran(verdicts)) namesByReason[verdicts.empty() ? "Unchecked" : *verdicts.begin()].insert(row.id.name);
    }
  }
  std::string table = "| Why | Builtins with such an overload |\n| --- | --- |\n";
  for (const auto& [reason, names] : namesByReason) {
    table += "| " + reason + " |";
    for (const std::string& name : names) table += " `" + name + "`";
    table += " |\n";
  }
  return table;
}

TEST(Ledger, ThePageIsCurrent) {
  Ledger ledger = readLedger();
  expectPage("docs/reference/builtins-tested.md", R"(# How each builtin is tested

The tests run a builtin on a real runtime and compare its results with a reference. Where no run would do, they inspect
its translation operand by operand. The test `builtins_ledger` fails on a row of the registry that has neither, and
generates this page from what the other tests recorded: `OCL2SPV_UPDATE_DOCS=1 ctest --test-dir build`.

The last five columns count overloads. An overload is one form of a call, such as a read with a level of detail, for any
of its types. The [swap sweep](../internals/adding-a-builtin.md#the-swap-sweep) shows that the tests depend on what a row writes.

)" + countTable(ledger) + "\n## Not run\n\n" + gapTable(ledger));
}

}  // namespace
}  // namespace ocl2spv::test::ledger
