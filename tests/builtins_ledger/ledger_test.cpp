#include <gtest/gtest.h>
#include <ocl2spv/builtins.hpp>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/paths.h"
#include "pages.h"

namespace ocl2spv::test {
namespace {

namespace fs = std::filesystem;

struct Evidence {
  bool ranOnIntel = false;
  bool ranOnPocl = false;
  bool ranOnMesa = false;
  std::set<std::string> reasons;

  [[nodiscard]] bool ran() const { return ranOnIntel || ranOnPocl || ranOnMesa; }
};

std::map<std::string, Evidence> readLedger() {
  std::map<std::string, Evidence> ledger;
  for (const fs::directory_entry& entry : fs::directory_iterator(buildPath("builtins-ledger"))) {
    std::ifstream file(entry.path());
    std::string program;
    std::getline(file, program);
    if (!fs::exists(program) || fs::last_write_time(program) > entry.last_write_time()) continue;
    for (std::string name, verdict; std::getline(file, name, '\t') && std::getline(file, verdict);) {
      Evidence& evidence = ledger[name];
      if (verdict == "intel") {
        evidence.ranOnIntel = true;
      } else if (verdict == "pocl") {
        evidence.ranOnPocl = true;
      } else if (verdict == "mesa") {
        evidence.ranOnMesa = true;
      } else {
        evidence.reasons.insert(verdict);
      }
    }
  }
  return ledger;
}

TEST(Ledger, EveryBuiltinIsRunOrInspected) {
  const std::map<std::string, Evidence> ledger = readLedger();
  std::string missing;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (!ledger.contains(builtin.name)) missing += " " + builtin.name;
  }
  EXPECT_TRUE(missing.empty()) << "No passing test runs or inspects:" << missing;
}

struct Counts {
  std::string family;
  int names = 0;
  int onIntel = 0;
  int onPocl = 0;
  int onMesa = 0;
  int inspected = 0;
};

std::string countTable(std::map<std::string, Evidence>& ledger) {
  std::vector<Counts> families;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (families.empty() || families.back().family != builtin.family) families.push_back({.family = builtin.family});
    const Evidence& evidence = ledger[builtin.name];
    Counts& counts = families.back();
    ++counts.names;
    counts.onIntel += evidence.ranOnIntel ? 1 : 0;
    counts.onPocl += evidence.ranOnPocl ? 1 : 0;
    counts.onMesa += evidence.ranOnMesa ? 1 : 0;
    counts.inspected += !evidence.ran() && !evidence.reasons.empty() ? 1 : 0;
  }
  std::string table =
      "| Family | Names | Run on Intel's CPU runtime | Run on PoCL | Run on Mesa | Only inspected |\n"
      "| --- | ---: | ---: | ---: | ---: | ---: |\n";
  for (const Counts& counts : families) {
    table += "| " + counts.family;
    for (const int count : {counts.names, counts.onIntel, counts.onPocl, counts.onMesa, counts.inspected})
      table += " | " + std::to_string(count);
    table += " |\n";
  }
  return table;
}

std::string inspectionTable(std::map<std::string, Evidence>& ledger) {
  std::map<std::string, std::string> namesByReason;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    const Evidence& evidence = ledger[builtin.name];
    if (!evidence.ran() && !evidence.reasons.empty())
      namesByReason[*evidence.reasons.begin()] += " `" + builtin.name + "`";
  }
  std::string table = "| Why they are not run | Builtins |\n| --- | --- |\n";
  for (const auto& [reason, names] : namesByReason) table += "| " + reason + " |" + names + " |\n";
  return table;
}

TEST(Ledger, ThePageIsCurrent) {
  std::map<std::string, Evidence> ledger = readLedger();
  expectPage("docs/builtins-tested.md", R"(# How each builtin is tested

The tests run a builtin on a real runtime and compare its results with a reference. Where no runtime can run it, they
inspect its translation operand by operand. The test `builtins_ledger` fails on a name that has neither, and generates
this page from what the other tests recorded: `OCL2SPV_UPDATE_DOCS=1 ctest --test-dir build`.

)" + countTable(ledger) + "\n## Only inspected\n\n" +
                                            inspectionTable(ledger));
}

}  // namespace
}  // namespace ocl2spv::test
