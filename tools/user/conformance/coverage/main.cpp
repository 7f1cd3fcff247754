#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "common/system.h"
#include "coverage/callers.h"
#include "coverage/header.h"
#include "engine/cases.h"
#include "engine/escape.h"
#include "engine/report.h"
#include "engine/sweep.h"

namespace ocl2spv::conformance {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-coverage [OPTION...] [FOLDER_OR_FILE...]

Calls every overload that clang's OpenCL header declares in any language version and extension, translates and
validates the calls, and prints the coverage of each family. Folders and files are swept too, as by ocl2spv-conform.
Exit status: 0 no miss, 1 a miss or another unexpected failure, 2 the sweep could not be run.)";

/// Vendor builtins without a translation, as expected failures. They must be refused by their name or by that of
/// their vendor's type.
constexpr std::string_view kDeclined = R"(
overloads/*/intel_sub_group_block_prefetch_*     *  [unsupported-builtin]
overloads/*/intel_sub_group_ime_ref_window_size  *  [unsupported-builtin]
overloads/*/intel_sub_group_avc_*                *  [unsupported-builtin]
overloads/*/intel_sub_group_avc_*                *  target("spirv.Avc
)";

struct Scope {
  std::string triple = "spir64";
  std::string folder;
  std::string namePrefix;
};

// An overload with the same symbol is the same call in every dialect, and is made in the first that has it.
std::vector<Case> makeOverloadCases(const Scope& scope) {
  std::vector<Case> cases;
  llvm::StringSet<> seen;
  for (Dialect& dialect : dialects(scope.triple)) {
    std::vector<Overload> overloads = readHeader(dialect);
    std::erase_if(overloads, [&](const Overload& overload) { return !overload.name.starts_with(scope.namePrefix); });
    const std::size_t declared = overloads.size();
    std::erase_if(overloads, [&](const Overload& overload) { return !seen.insert(overload.symbol).second; });
    llvm::outs() << llvm::formatv("{0,-20}{1,6} overloads, {2} new\n", dialect.name, declared, overloads.size());
    llvm::outs().flush();
    llvm::append_range(cases, writeCallers(dialect, overloads, scope.folder));
  }
  if (cases.empty()) throw UsageError("the header declares no name that starts with '" + scope.namePrefix + "'");
  return cases;
}

// Replaces each failed name by its single overloads, unless only their combination fails.
void narrowMisses(Results& results, Settings settings) {
  settings.showsProgress = false;
  std::vector<Row> rows;
  for (Row& row : results.rows) {
    const auto isMiss = [&](const Row& candidate) { return results.failuresOf(candidate) != 0; };
    std::vector<Row> parts;
    if (row.subject.overloads != 0 && isMiss(row)) parts = sweep(splitByOverload(row.subject), settings).rows;
    if (llvm::none_of(parts, isMiss)) parts = {std::move(row)};
    llvm::append_range(rows, parts);
  }
  results.rows = std::move(rows);
}

void printCoverage(const Results& results, std::size_t column) {
  std::map<std::string, Tally> families;
  std::map<std::string, Words> misses;
  Tally total;
  for (const auto& [subject, outcomes] : results.rows) {
    if (subject.overloads == 0) continue;
    const Outcome& outcome = outcomes[column];
    families[subject.families.front()].add(outcome, subject.overloads);
    total.add(outcome, subject.overloads);
    if (results.columns[column].isFailedBy(outcome)) misses[subject.families.front()].push_back(subject.name);
  }
  constexpr const char* kLine = "{0,-44}{1,10}{2,8}{3,13}{4,10}{5,8}\n";
  const auto printTally = [&](const std::string& title, const Tally& tally) {
    llvm::outs() << llvm::formatv(kLine, title, tally.total(), tally.valid, tally.unsupported, tally.expected,
                                  tally.failed);
  };
  llvm::outs() << "\n"
               << llvm::formatv(kLine, "Environment: " + results.columns[column].environment, "overloads", "valid",
                                "unsupported", "declined", "missed");
  for (const auto& [family, tally] : families) {
    printTally(family, tally);
    for (const std::string& miss : misses[family]) llvm::outs() << "    miss: " << visibleLine(miss) << "\n";
  }
  printTally("All", total);
}

int runCoverage(int argc, char** argv) {
  Settings settings;
  settings.expectations.add(kDeclined);
  Scope scope;
  const OptionTable own = {
      {"--triple TRIPLE", "Compile the calls for this target (default: spir64)", store(scope.triple)},
      {"--names PREFIX", "Only the builtins whose names start so", store(scope.namePrefix)},
      {"--overloads-dir FOLDER", "Keep the calls' bitcode here (default: a temporary folder, if one fails)",
       store(scope.folder)},
  };
  return runProgram(argc, argv, sweepUsage(kSynopsis, settings, own), [&](const Words& paths) {
    Scratch scratch;
    const bool isTemporary = scope.folder.empty();
    if (isTemporary) scope.folder = scratch.path();
    std::vector<Case> cases = findCases(paths);
    llvm::append_range(cases, makeOverloadCases(scope));
    keepShard(cases, settings);
    Results results = sweep(std::move(cases), settings);
    narrowMisses(results, settings);
    for (const auto [index, column] : llvm::enumerate(results.columns)) {
      if (!column.isPeer) printCoverage(results, index);
    }
    // The report's commands for reproducing a failure name these files.
    if (isTemporary && !results.passed()) scratch.keep();
    report(results, settings);
    return results.passed();
  });
}

}  // namespace
}  // namespace ocl2spv::conformance

int main(int argc, char** argv) { return ocl2spv::conformance::runCoverage(argc, argv); }
