// Each mutant is made and translated in a process of its own, under limits on time and memory.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "harness/translate.h"
#include "mutants.h"

namespace ocl2spv::fuzz {
namespace {

constexpr std::string_view kMutateSynopsis = R"(Usage: ocl2spv-mutate [OPTION...] FOLDER_OR_FILE...

Translates valid mutants of .ll, .bc, .cl and .clcpp files. Each must become a valid module or get an error that is not
an internal one. Exit status: 0 all did, 1 some did not, 2 the test could not be run.)";

struct Campaign {
  std::uint64_t seed = 1;
  std::uint64_t count = 1000;
  double seconds = 0;
  unsigned timeLimit = 10;
  std::uint64_t mebibytes = 2048;
  std::string keep = ".";
  bool showsRefusals = false;
};

enum Verdict : std::uint8_t { kTranslated = 0, kRefused = 100, kNoMutant, kFaulty };

void addOriginals(const std::filesystem::path& path, std::vector<std::string>& originals) {
  if (is_directory(path)) {
    std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(path), {}};
    std::ranges::sort(files);
    for (const std::filesystem::path& file : files) addOriginals(file, originals);
  } else if (path.extension() == ".ll" || path.extension() == ".bc") {
    originals.push_back(readFile(path));
  } else if (path.extension() == ".cl" || path.extension() == ".clcpp") {
    const std::string language = path.extension() == ".cl" ? "" : "-cl-std=clc++2021 ";
    for (const char* level : {"-O0", "-O2", "-O2 -g"})
      originals.push_back(test::compile(readFile(path), {.flags = language + level}));
  }
}

/// With the flags that ask the command for the same.
Options optionsFor(std::uint64_t seed, std::string& flags) {
  auto next = [&, bits = seed * 0x9E3779B97F4A7C15 >> 32](const char* flag) mutable {
    const bool isChosen = bits % 3 == 0;
    bits /= 3;
    if (isChosen) flags += flag;
    return isChosen;
  };
  Options options;
  options.library = next(" --library");
  options.reflect = next(" --reflect");
  options.aggregateAtomics = next(" --aggregate-atomics");
  options.allowRecursion = true;
  if (next(" --target-env=opencl1.2")) options.target.environment = Environment::OpenCL12;
  if (next(" --spirv-ext=+all")) options.target.spirvExtensions.others = true;
  if (next(" --spirv-max-version=1.4")) options.target.maxSpirvVersion = {1, 4};
  return options;
}

Verdict judge(const std::string& mutant, const Options& options, bool showsRefusals) {
  const Result result = translate({"mutant", mutant}, options);
  const auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
  if (showsRefusals && !result.ok()) std::fprintf(stderr, "%s\n", format(*error).c_str());
  std::vector<Diagnostic> faults = result.ok() ? validate(result.words, options.target) : result.diagnostics;
  std::erase_if(faults, [&](const Diagnostic& one) {
    if (!result.ok())
      return one.code != Code::Internal && one.code != Code::DamagedInput &&
             one.message.find("out of memory") == std::string::npos;
    return one.code == Code::Recursion || one.message.find("cannot be checked") != std::string::npos;
  });
  if (faults.empty()) return result.ok() ? kTranslated : kRefused;
  std::fprintf(stderr, "%s\n", format(faults.front()).c_str());
  return kFaulty;
}

/// The file exists only once the mutator has survived.
Verdict attempt(const std::string& original, std::uint64_t seed, const Options& options, const std::string& file,
                const Campaign& campaign) {
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  const rlimit memory{campaign.mebibytes << 20, campaign.mebibytes << 20};
  if (campaign.mebibytes != 0) setrlimit(RLIMIT_AS, &memory);
  const rlimit time{campaign.timeLimit, campaign.timeLimit + 1};
  setrlimit(RLIMIT_CPU, &time);
  const std::string mutant = mutate(original, seed);
  if (mutant.empty()) return kNoMutant;
  writeFile(file, mutant);
  return judge(mutant, options, campaign.showsRefusals);
}

bool runCampaign(const Words& paths, const Campaign& campaign) {
  std::vector<std::string> originals;
  for (const std::string& path : paths) addOriginals(path, originals);
  if (originals.empty()) throw UsageError("no .ll, .bc, .cl or .clcpp file is given");
  const Scratch scratch;
  const std::string file = scratch.file("mutant.bc");
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(campaign.seconds);
  std::map<Verdict, std::size_t> counts;
  for (std::uint64_t seed = campaign.seed;
       campaign.seconds > 0 ? std::chrono::steady_clock::now() < end : seed < campaign.seed + campaign.count; ++seed) {
    std::filesystem::remove(file);
    std::string flags = "--allow-recursion";
    const Options options = optionsFor(seed, flags);
    const pid_t child = fork();
    if (child == 0) _exit(attempt(originals[seed % originals.size()], seed, options, file, campaign));
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot run a process");
    Verdict verdict = std::filesystem::exists(file) ? kFaulty : kNoMutant;
    if (WIFEXITED(status) && (WEXITSTATUS(status) == kTranslated || WEXITSTATUS(status) == kRefused))
      verdict = static_cast<Verdict>(WEXITSTATUS(status));
    ++counts[verdict];
    if (verdict != kFaulty) continue;
    const std::string kept = campaign.keep + "/mutant-" + std::to_string(seed) + ".bc";
    writeFile(kept, readFile(file));
    std::fprintf(stderr, "%s: ocl2spv --validate %s %s\n", WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "Fault",
                 flags.c_str(), kept.c_str());
  }
  std::printf("%zu translated, %zu refused, %zu faults; %zu seeds gave no mutant\n", counts[kTranslated],
              counts[kRefused], counts[kFaulty], counts[kNoMutant]);
  return counts[kFaulty] == 0 && counts[kTranslated] != 0;
}

}  // namespace
}  // namespace ocl2spv::fuzz

int main(int argc, char** argv) {
  using namespace ocl2spv;
  fuzz::Campaign campaign;
  const OptionTable options = {
      {"--seed FIRST", "The seed of the first mutant (default: 1)", storeNumber(campaign.seed)},
      {"--count N", "Seeds to try (default: 1000)", storeNumber(campaign.count, 1)},
      {"--seconds N", "Go on for this long instead", storeNumber(campaign.seconds)},
      {"--time-limit SECONDS", "Processor time for one mutant (default: 10)", storeNumber(campaign.timeLimit, 1)},
      {"--memory-limit MIB", "Memory for one mutant (default: 2048; 0: no limit)", storeNumber(campaign.mebibytes)},
      {"--refusals", "Show why mutants are refused", set(campaign.showsRefusals, true)},
      {"--keep FOLDER", "Where the mutants go that show a fault (default: here)", store(campaign.keep)}};
  return runProgram(argc, argv, {fuzz::kMutateSynopsis, options},
                    [&](const Words& paths) { return fuzz::runCampaign(paths, campaign); });
}
