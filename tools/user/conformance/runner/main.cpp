#include <string>
#include <utility>

#include "engine/cases.h"
#include "engine/report.h"
#include "engine/sweep.h"
#include "runner/workers.h"

namespace ocl2spv::conformance {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-conform [OPTION...] FOLDER_OR_FILE...

Translates and validates each .bc, .ll, .cl and .clcpp file, in its own processes and under a time limit.
Exit status: 0 no unexpected failure, 1 unexpected failures, 2 the sweep could not be run.)";

int runRunner(int argc, char** argv) {
  Settings settings;
  std::string module;
  std::string inspected;
  const OptionTable own = {
      {"--validate MODULE", "Only validate this SPIR-V module, as a sweep does", store(module)},
      {"--inspect FILE", "Only list the symbols and builtin families of this IR (for the sweep's use)",
       store(inspected)},
  };
  return runProgram(argc, argv, sweepUsage(kSynopsis, settings, own), [&](const Words& paths) {
    if (!inspected.empty()) return printFacts(inspected);
    if (!module.empty()) {
      if (settings.environments.size() > 1) throw UsageError("--validate takes one environment");
      return validateFile(module, settings.environments.empty() ? Environment::Any : settings.environments.front());
    }
    if (paths.empty()) throw UsageError("no folder or file is given");
    std::vector<Case> cases = findCases(paths);
    checkReportFiles(cases, settings);
    keepShard(cases, settings);
    const Results results = sweep(std::move(cases), settings);
    report(results, settings);
    return results.passed();
  });
}

}  // namespace
}  // namespace ocl2spv::conformance

int main(int argc, char** argv) { return ocl2spv::conformance::runRunner(argc, argv); }
