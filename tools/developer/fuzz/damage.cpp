#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/cases.h"
#include "engine/escape.h"
#include "engine/trial.h"

namespace ocl2spv::conformance {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-damage [OPTION...] FOLDER_OR_FILE...

Gives ocl2spv damaged copies of .bc and .ll files. Each must be refused with a message or become a valid module.
Exit status: 0 all did, 1 there was a signal, a hang or an invalid module, 2 the test could not be run.)";

struct Plan {
  std::size_t count = 1000;
  std::uint32_t seed = 1;
  std::uint32_t mebibytes = 2048;
  std::string keep;
};

// Small damage is the likeliest to pass the reader and reach the later stages, so half of the copies get one bit.
// The generator is used without a distribution, which would differ between standard libraries.
void damage(std::string& bytes, std::mt19937_64& random) {
  const auto below = [&](std::size_t bound) { return random() % bound; };
  const auto flipBit = [&] {
    const std::size_t bit = below(bytes.size() * 8);
    bytes[bit / 8] ^= static_cast<char>(1U << (bit % 8));
  };
  const std::size_t place = below(bytes.size());
  const std::size_t length = std::min<std::size_t>(4 * (1 + below(16)), bytes.size() - place);
  switch (below(12)) {
    case 0: bytes.resize(place - place % 4); break;
    case 1: bytes[place] = static_cast<char>(random()); break;
    case 2: bytes.replace(place, length, length, below(2) == 0 ? '\0' : '\xff'); break;
    case 3: bytes.replace(place, length, bytes.substr(below(bytes.size() - length + 1), length)); break;
    case 4: bytes.erase(place, length); break;
    case 5:
      for (std::size_t flips = 2 + below(7); flips > 0; --flips) flipBit();
      break;
    default: flipBit();
  }
}

// The code of the first diagnostic, or nothing if the log is not one of ocl2spv's.
std::string codeOf(llvm::StringRef log) {
  for (const llvm::StringRef line : llvm::split(log, '\n')) {
    if (line.contains("error: ") && line.ends_with("]")) return line.drop_back().rsplit('[').second.str();
  }
  return log.contains("error: ") ? "with a long message" : "";
}

class Tester {
 public:
  Tester(const Plan& plan, const Settings& settings, const std::vector<Case>& originals)
      : plan_(plan), settings_(settings), originals_(originals) {}

  void tryCopy(std::size_t number) {
    std::seed_seq seeds = {plan_.seed, static_cast<std::uint32_t>(number)};
    std::mt19937_64 random(seeds);
    const Case& original = originals_[random() % originals_.size()];
    std::string bytes = readFile(original.path);
    if (!bytes.empty()) damage(bytes, random);

    const Scratch scratch;
    const std::string name =
        llvm::formatv("{0}-{1}-{2}", plan_.seed, number, std::filesystem::path(original.path).filename().string());
    const Case copy{.name = name, .path = scratch.file(name)};
    writeFile(copy.path, bytes);
    const Column column{"ocl2spv", "any"};
    record(copy, bytes, judge(copy, column, {settings_.ocl2spv, "{in}", "-o", "{out}"}, settings_, scratch));
  }

  [[nodiscard]] bool finish() const {
    for (const auto& [ending, count] : endings_) llvm::outs() << llvm::formatv("{0,8}  {1}\n", count, ending);
    llvm::outs() << llvm::formatv("{0} damaged copies, {1} faults; the slowest took {2:f2} s\n", plan_.count, faults_,
                                  slowest_);
    return faults_ == 0;
  }

 private:
  void record(const Case& copy, const std::string& bytes, const Outcome& outcome) {
    const std::string code = outcome.verdict == Verdict::Refused ? codeOf(outcome.message) : "";
    const bool isFault = outcome.failed() && code.empty();
    const std::scoped_lock lock(mutex_);
    ++endings_[std::string(name(outcome.verdict)) + (code.empty() ? "" : " " + code)];
    faults_ += isFault;
    slowest_ = std::max(slowest_, outcome.seconds);
    // An internal error is a clean refusal, yet it points to a check that is missing.
    if (!isFault && code != "internal") return;
    if (plan_.keep.empty()) keptCopies_.keep();
    const std::filesystem::path kept =
        (plan_.keep.empty() ? keptCopies_.path() : std::filesystem::path(plan_.keep)) / copy.name;
    writeFile(kept, bytes);
    llvm::outs() << visibleLines(kept.string()) << ": " << name(outcome.verdict) << ": " << visibleLines(outcome.cause)
                 << "\n";
    llvm::outs().flush();
  }

  const Plan& plan_;
  const Settings& settings_;
  const std::vector<Case>& originals_;
  std::mutex mutex_;
  Scratch keptCopies_;
  std::map<std::string, std::size_t> endings_;
  std::size_t faults_ = 0;
  double slowest_ = 0;
};

// Children inherit the limit. Unlike a limit on addresses, it ignores what this program's threads merely reserve.
void limitMemory(rlim_t mebibytes) {
  const rlimit limit = {mebibytes << 20, mebibytes << 20};
  if (mebibytes != 0 && setrlimit(RLIMIT_DATA, &limit) != 0) throw std::runtime_error("cannot limit the memory");
}

int runTester(int argc, char** argv) {
  Plan plan;
  Settings settings{.timeLimit = 10};
  const OptionTable options = {
      {"--count N", "Copies to try (default: 1000)", storeNumber(plan.count, 1)},
      {"--seed N", "The same seed and files give the same copies (default: 1)", storeNumber(plan.seed)},
      {"--jobs N", "Copies at a time (default: one a core)", storeNumber(settings.jobs)},
      {"--timeout SECONDS", "What counts as a hang (default: 10)", storeNumber(settings.timeLimit, 0.001)},
      {"--memory MIB", "Memory for each process (default: 2048; 0 for a sanitizer build)", storeNumber(plan.mebibytes)},
      {"--keep FOLDER", "Where copies that show a fault go (default: a new temporary folder)", store(plan.keep)},
      {"--ocl2spv PROGRAM", "The ocl2spv to test", store(settings.ocl2spv)},
  };
  return runProgram(argc, argv, {kSynopsis, options, visibleLines}, [&](const Words& paths) {
    std::vector<Case> originals = findCases(paths);
    std::erase_if(originals, [](const Case& original) { return !sourceLanguage(original).empty(); });
    if (originals.empty()) throw UsageError("no .bc or .ll file is given");
    std::ranges::sort(originals, {}, &Case::name);
    handleInterrupts();
    limitMemory(plan.mebibytes);
    Tester tester(plan, settings, originals);
    inParallel(plan.count, settings.jobs, [&](std::size_t number) { tester.tryCopy(number); });
    return tester.finish();
  });
}

}  // namespace
}  // namespace ocl2spv::conformance

int main(int argc, char** argv) { return ocl2spv::conformance::runTester(argc, argv); }
