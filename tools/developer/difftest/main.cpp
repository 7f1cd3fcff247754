// Each batch runs in a child process, because the runtime's compiler may crash or hang. A batch that fails as a whole
// is halved until one program is left.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "batch.h"
#include "common/program.h"
#include "harness/conditions.h"
#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::difftest {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-difftest OPTION...

Runs random programs on the host and, translated, on the OpenCL runtime that OCL_ICD_VENDORS selects.
Exit status: 0 all agree, 1 some failed, 2 the test could not be run.)";

constexpr unsigned kSecondsForBatch = 600;
/// Intel's runtime would spend two thirds of the time on a version for larger work-groups, which never runs.
constexpr const char* kNoVectorizer = "CL_CONFIG_USE_VECTORIZER=false";
constexpr std::string_view kWrongValue = "wrong ";

struct Settings {
  std::uint64_t irCount = 0;
  std::uint64_t openClCCount = 0;
  std::uint64_t mixedCount = 0;
  std::uint64_t seed = 1;
  std::uint64_t batchSize = 50;
  std::string keep;
  bool hasDebugInfo = false;
  bool hasAllQuirks = false;
  bool isQuick = false;
  bool isWorker = false;

  [[nodiscard]] std::uint64_t total() const { return irCount + openClCCount + mixedCount; }
};

OptionTable optionsOf(Settings& settings) {
  return {
      {"--ir COUNT", "Programs in LLVM IR, with odd types and intrinsics", storeNumber(settings.irCount)},
      {"--opencl-c COUNT", "Programs in OpenCL C, each at -O0 and at -O2", storeNumber(settings.openClCCount)},
      {"--mixed COUNT", "Programs that mix traps, barriers, pointer calls and more", storeNumber(settings.mixedCount)},
      {"--seed FIRST", "The seed of the first program of each kind (default: 1)", storeNumber(settings.seed)},
      {"--batch SIZE", "Programs in one module (default: 50)", storeNumber(settings.batchSize, 1)},
      {"--keep FOLDER", "Leave the files of the last module there", store(settings.keep)},
      {"-g", "Translate with debug information", set(settings.hasDebugInfo, true)},
      {"--all-quirks", "Give mixed programs the workarounds for all drivers", set(settings.hasAllQuirks, true)},
      {"--quick", "Optimise sources with ocl2spv's default level in place of -O2", set(settings.isQuick, true)},
      {"--worker", "Run one batch in this process (for the tester's use)", set(settings.isWorker, true)},
  };
}

const char* optionFor(Language language) {
  if (language == Language::Mixed) return "--mixed";
  return language == Language::Ir ? "--ir" : "--opencl-c";
}

int work(const Settings& settings) {
  alarm(kSecondsForBatch);
  test::suitCurrentDevice();
  test::conditions().addsDebugInfo = settings.hasDebugInfo;
  const Language source = settings.mixedCount > 0 ? Language::Mixed : Language::OpenClC;
  const Batch batch{settings.irCount > 0 ? Language::Ir : source, settings.seed, settings.total(),
                    settings.hasAllQuirks, settings.isQuick ? "-Oquick" : "-O2"};
  Coverage coverage;
  for (const WrongValue& wrong : runBatch(batch, settings.keep, coverage)) {
    std::cout << kWrongValue << wrong.seed << ' ' << wrong.description << '\n';
  }
  std::cout << coverage.lines();
  return 0;
}

class Supervisor {
 public:
  explicit Supervisor(const Settings& settings) : settings_(settings) {}

  int run() {
    runAll(Language::Ir, settings_.irCount);
    runAll(Language::OpenClC, settings_.openClCCount);
    runAll(Language::Mixed, settings_.mixedCount);
    std::cout << coverage_.report() << settings_.total() << " programs, " << failures_ << " failed\n";
    return failures_ == 0 ? 0 : 1;
  }

 private:
  void runAll(Language language, std::uint64_t count) {
    for (std::uint64_t done = 0; done < count; done += settings_.batchSize) {
      runIsolated({language, settings_.seed + done, std::min(settings_.batchSize, count - done)});
      if (isatty(STDERR_FILENO) != 0) std::cerr << optionFor(language) << ' ' << done << " of " << count << '\r';
    }
  }

  void runIsolated(const Batch& batch) {
    const test::TempFolder scratch;
    const std::string folder =
        settings_.keep.empty() ? scratch.path() : std::filesystem::absolute(settings_.keep).string();
    std::filesystem::create_directories(folder);
    std::vector<std::string> worker = {test::ownPath(),
                                       "--worker",
                                       "--keep=" + folder,
                                       optionFor(batch.language),
                                       std::to_string(batch.count),
                                       "--seed",
                                       std::to_string(batch.firstSeed)};
    if (settings_.hasDebugInfo) worker.emplace_back("-g");
    if (settings_.hasAllQuirks) worker.emplace_back("--all-quirks");
    if (settings_.isQuick) worker.emplace_back("--quick");
    std::vector<std::string> environment{"POCL_CACHE_DIR=" + scratch.path()};
    if (batch.language != Language::Mixed) environment.emplace_back(kNoVectorizer);
    const test::ProcessResult result = test::runProcess(test::onRuntime(worker), {.environment = environment});
    if (result.status == 0) return readReport(batch, result.out);

    const std::uint64_t before = failures_;
    if (const std::uint64_t half = batch.count / 2; half > 0) {
      runIsolated({batch.language, batch.firstSeed, half});
      runIsolated({batch.language, batch.firstSeed + half, batch.count - half});
    }
    if (failures_ > before) return;
    const std::size_t stage = result.err.rfind("stage: ");
    const std::string lastStage = result.err.substr(stage == std::string::npos ? 0 : stage, 1500);
    fail(batch, (result.status < 0 ? "signal " + std::to_string(-result.status) + " at " : "") + lastStage);
  }

  void readReport(const Batch& batch, const std::string& report) {
    std::istringstream lines(report);
    for (std::string line; std::getline(lines, line);) {
      if (coverage_.addLine(line) || !line.starts_with(kWrongValue)) continue;
      const std::size_t seedEnd = line.find(' ', kWrongValue.size());
      fail({batch.language, std::stoull(line.substr(kWrongValue.size())), 1}, line.substr(seedEnd + 1));
    }
  }

  void fail(const Batch& batch, std::string reason) {
    ++failures_;
    if (!reason.ends_with('\n')) reason += '\n';
    std::cout << "FAILED: " << reason << "  ocl2spv-difftest " << optionFor(batch.language) << ' ' << batch.count
              << " --batch " << batch.count << " --seed " << batch.firstSeed << (settings_.hasDebugInfo ? " -g" : "")
              << (settings_.hasAllQuirks ? " --all-quirks" : "") << (settings_.isQuick ? " --quick" : "")
              << " --keep failure\n"
              << std::flush;
  }

  const Settings& settings_;
  Coverage coverage_;
  std::uint64_t failures_ = 0;
};

}  // namespace
}  // namespace ocl2spv::difftest

int main(int argc, char** argv) {
  using namespace ocl2spv::difftest;
  Settings settings;
  return ocl2spv::runProgram(argc, argv, {kSynopsis, optionsOf(settings)}, [&](const ocl2spv::Words& operands) {
    if (!operands.empty() || settings.total() == 0) {
      throw ocl2spv::UsageError("give --ir, --opencl-c or --mixed, and no other arguments than options");
    }
    return (settings.isWorker ? work(settings) : Supervisor(settings).run()) == 0;
  });
}
