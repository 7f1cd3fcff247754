// Gives each data row another instruction in turn, and runs the tests that the ledger has for it until one fails.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "harness/process.h"
#include "ledger/all_rows.h"

namespace ocl2spv::test::ledger {
namespace {

/// Two instructions may agree, as those of convert_float and convert_float_rte do, so a row gets a second swap.
constexpr int kAttempts = 2;

/// Each test once, on the runtime where it is quickest, and the quickest first.
std::vector<const Sheet*> testsOf(const RowId& row) {
  static const std::vector<Sheet> sheets = [] {
    std::vector<Sheet> all = readSheets();
    std::ranges::sort(all, {}, &Sheet::milliseconds);
    return all;
  }();
  std::vector<const Sheet*> tests;
  std::set<std::string> seen;
  for (const Sheet& sheet : sheets) {
    if (std::ranges::count(sheet.entries, row, &Entry::row) != 0 && seen.insert(sheet.program + sheet.test).second)
      tests.push_back(&sheet);
  }
  return tests;
}

ProcessResult runSwapped(const Sheet& sheet, const RowId& row, int attempt) {
  std::vector<std::string> command = {"timeout", "120"};
  std::vector<std::string> environment = sheet.environment;
  for (const std::string& setting : environment) {
    if (setting.starts_with("OCL2SPV_LAUNCHER=")) command.push_back(setting.substr(setting.find('=') + 1));
  }
  command.insert(command.end(), {sheet.program, "--gtest_filter=" + sheet.test, "--gtest_throw_on_failure"});
  environment.push_back(kSwapVariable + ("=" + row.name) + " " + std::to_string(row.index) + " " +
                        std::to_string(attempt));
  // The sweep itself may be one of several shards.
  environment.insert(environment.end(), {"GTEST_TOTAL_SHARDS=1", "GTEST_SHARD_INDEX=0"});
  return runProcess(command, {.environment = environment});
}

/// A test that fails anyway would seem to notice everything. No name has this many rows, so nothing is swapped.
bool passesUnswapped(const Sheet& sheet, const RowId& row) {
  static std::set<const Sheet*> seen;
  return !seen.insert(&sheet).second || runSwapped(sheet, {row.name, 1000}, 0).status == 0;
}

class Swapping : public testing::TestWithParam<RowId> {};

TEST_P(Swapping, IsNoticed) {
  std::string unnoticed;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    for (const Sheet* sheet : testsOf(GetParam())) {
      ASSERT_TRUE(passesUnswapped(*sheet, GetParam())) << sheet->test << " fails without a swap";
      const ProcessResult result = runSwapped(*sheet, GetParam(), attempt);
      const std::size_t notice = result.err.rfind(kSwapNotice);
      if (notice == std::string::npos) continue;
      const std::string swap = result.err.substr(notice, result.err.find('\n', notice) - notice);
      if (result.status != 0) {
        std::cout << spell(GetParam()) << ' ' << swap << " fails " << sheet->test << '\n';
        return;
      }
      unnoticed.append("\n  ").append(swap).append(" passes ").append(sheet->test);
    }
  }
  FAIL() << "No test notices another instruction for " << spell(GetParam()) << unnoticed;
}

std::vector<RowId> dataRows() {
  std::vector<RowId> ids;
  for (const ListedRow& row : allRows()) {
    if (row.isData) ids.push_back(row.id);
  }
  return ids;
}

INSTANTIATE_TEST_SUITE_P(Rows, Swapping, testing::ValuesIn(dataRows()),
                         [](const testing::TestParamInfo<RowId>& row) { return spell(row.param); });

}  // namespace
}  // namespace ocl2spv::test::ledger
