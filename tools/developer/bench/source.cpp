// Times the way from source to SPIR-V: Clang with its own back end, the command, and the library in a warm process.
#include <unistd.h>
#include <ocl2spv/source.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "dialect/build_options.h"
#include "process/child.h"
#include "statistics.h"

namespace ocl2spv::bench {
namespace {

constexpr std::string_view kSourceSynopsis = R"(Usage: ocl2spv-bench-source [OPTION...] FOLDER

Times every .cl file in FOLDER, with the build options in the .flags file of its name if there is one. A file on which
Clang's back end fails is left out.)";

struct Subject {
  std::string path;
  std::string text;
  std::string buildOptions;
};

/// By the name of a row, the times in milliseconds.
using Samples = std::map<std::string, std::vector<double>>;

constexpr const char* kClang = "clang -target spirv64 -O2 -c";

bool timeCommand(Words command, const Subject& subject, const std::string& output, std::vector<double>& times) {
  std::ranges::move(dialect::splitBuildOptions(subject.buildOptions), std::back_inserter(command));
  command.insert(command.end(), {subject.path, "-o", output});
  std::optional<process::Ending> ending;
  const process::Setup silent = {.streams = {{STDOUT_FILENO}, {STDERR_FILENO}}};
  times.push_back(timed([&] { ending = process::Child(command, silent).wait(); }));
  return ending && ending->status == 0;
}

struct Programs {
  std::string clang = "clang-22";
  std::string earlier;
};

constexpr const char* kBuild = "build()";

void timeLibrary(const Subject& subject, const Scratch& scratch, Samples& samples) {
  const Source source{.name = subject.path, .text = subject.text, .buildOptions = subject.buildOptions};
  SourceResult result = build(source);  // The other programs have emptied the processor's caches.
  const auto time = [&](const char* name, const auto& call) {
    samples[name].push_back(timed([&] { result = call(); }));
    if (!result.ok()) throw std::runtime_error(result.log);
  };
  time(kBuild, [&] { return build(source); });
  samples["build(): Clang and the optimiser"].push_back(Milliseconds(result.stageTimes.front().time).count());
  time("precompile() and link()", [&] {
    const std::string bitcode = precompile(source).bitcode;
    return link(std::array{Input{subject.path, bitcode}}, {.trustInput = true});
  });
  const Cache cache{.folder = scratch.file("cache")};
  std::filesystem::remove_all(cache.folder);
  for (const char* name : {"build(), a miss in the cache", "build(), a hit in the cache"})
    time(name, [&] { return build(source, {}, {}, cache); });
}

/// False if Clang fails.
bool timeEachOnce(const Subject& subject, const Programs& programs, const Scratch& scratch, Samples& samples) {
  const std::string output = scratch.file("out.spv");
  if (!timeCommand({programs.clang, "-target", "spirv64", "-O2", "-fno-crash-diagnostics", "-c"}, subject, output,
                   samples[kClang]))
    return false;
  if (!timeCommand({siblingProgram("ocl2spv")}, subject, output, samples["ocl2spv"]))
    throw std::runtime_error("ocl2spv fails on " + subject.path);

  // After an error Clang still parses and checks the whole source, but generates no code.
  timeCommand({siblingProgram("ocl2spv"), "-include", scratch.file("error.h")}, subject, output,
              samples["ocl2spv: only starting and parsing"]);
  timeCommand({siblingProgram("ocl2spv")}, {.path = scratch.file("empty.cl")}, output,
              samples["ocl2spv: an empty kernel"]);
  if (!programs.earlier.empty()) timeCommand({programs.earlier}, subject, output, samples["the earlier ocl2spv"]);
  timeLibrary(subject, scratch, samples);
  return true;
}

void reportSources(const std::string& folder, const Programs& programs, int runs) {
  const Scratch scratch;
  writeFile(scratch.file("error.h"), "#error\n");
  writeFile(scratch.file("empty.cl"), "kernel void empty() {}\n");
  const Words paths = filesIn(folder, ".cl");
  Samples medians;
  for (const std::string& path : paths) {
    const auto flags = std::filesystem::path(path).replace_extension(".flags");
    const Subject subject{std::filesystem::absolute(path), readFile(path), exists(flags) ? readFile(flags) : ""};
    Samples samples;
    int run = 0;
    while (run < runs && timeEachOnce(subject, programs, scratch, samples)) ++run;
    if (run < runs) continue;
    for (const auto& [name, times] : samples) medians[name].push_back(median(times));
  }
  if (medians.empty()) throw std::runtime_error(programs.clang + " fails on every file");
  std::printf("On the %zu of %zu files that Clang compiles:\n\n", medians[kClang].size(), paths.size());
  printHead("From source", {"Geometric mean, ms", "÷ clang", "÷ build()"});
  for (const auto& [name, times] : medians)
    std::printf("| %s | %.2f | %.3f | %.3f |\n", name.c_str(), geometricMean(times),
                geometricMean(times) / geometricMean(medians[kClang]),
                geometricMean(times) / geometricMean(medians[kBuild]));
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) {
  using namespace ocl2spv;
  bench::Programs programs;
  int runs = 7;
  const OptionTable options = {
      {"--clang PROGRAM", "Default: clang-22", store(programs.clang)},
      {"--earlier PROGRAM", "Also time this build of ocl2spv", store(programs.earlier)},
      {"--runs N", "Timed runs on each file; the median counts (default: 7)", storeNumber(runs, 1)}};
  return runProgram(argc, argv, {bench::kSourceSynopsis, options}, [&](const Words& folders) {
    if (folders.size() != 1) throw UsageError("give one folder");
    bench::reportSources(folders.front(), programs, runs);
    return true;
  });
}
