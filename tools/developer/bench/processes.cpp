// Times ocl2spv, its peers and the floor as whole processes on the same files, and prints Markdown tables.
#include <algorithm>
#include <cstdio>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "measure.h"
#include "plot.h"
#include "statistics.h"

namespace ocl2spv::bench {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-bench [OPTION...] FOLDER

Times every .bc file in FOLDER. Only outputs that validate are counted.)";

constexpr std::size_t kFloor = 0;
constexpr std::size_t kOurs = 1;

struct Settings {
  std::vector<Contender> contenders = {
      {.name = "floor", .command = {siblingProgram("ocl2spv-floor")}, .isFloor = true},
      {.name = "ocl2spv", .command = {siblingProgram("ocl2spv")}},
      {.name = "ocl2spv --library", .command = {siblingProgram("ocl2spv"), "--library"}}};
  Words validator{"spirv-val"};
  Words flags;
  int runs = 5;
  bool listsFiles = false;
  std::filesystem::path larger;
  std::string plot;
};

OptionTable optionsOf(Settings& settings) {
  const auto addPeer = [&](const char* name, Words flags) {
    return [&settings, name, flags = std::move(flags)](Value program) {
      Words& command =
          settings.contenders.emplace_back(Contender{.name = name, .command = flags, .isPeer = true}).command;
      command.emplace(command.begin(), program);
    };
  };
  return {
      {"--llvm-spirv PROGRAM", "Also time the Khronos translator", addPeer("llvm-spirv", {})},
      {"--llc PROGRAM", "Also time LLVM's back end, at -O0", addPeer("llc", {"-O0", "-filetype=obj"})},
      {"--earlier PROGRAM", "Also time this build of ocl2spv, such as that of an earlier commit",
       [&](Value program) {
         settings.contenders.push_back({.name = "the earlier ocl2spv", .command = {std::string(program)}});
       }},
      {"--vulkan", "Also time ocl2spv with Vulkan as its target",
       [&](Value) {
         settings.contenders.push_back(
             {.name = "ocl2spv for Vulkan", .command = {siblingProgram("ocl2spv"), "--target-env=vulkan1.2"}});
       }},
      {"--validator PROGRAM", "Default: spirv-val", store(settings.validator.front())},
      {"--kernel NAME", "Pass --kernel NAME to ocl2spv",
       [&](Value name) { settings.contenders[kOurs].command.push_back("--kernel=" + std::string(name)); }},
      {"--flag FLAG", "Pass this to each program but the floor. May be repeated",
       [&](Value flag) { settings.flags.emplace_back(flag); }},
      {"--runs N", "Timed runs of each program on each file; the median counts (default: 5)",
       storeNumber(settings.runs, 1)},
      {"--files", "List each file's times", set(settings.listsFiles, true)},
      {"--larger FOLDER", "Instead, compare with the files of the same names there, to show how cost grows",
       store(settings.larger)},
      {"--plot FILE", "Write an SVG plot", store(settings.plot)},
  };
}

std::vector<Row> measureFolder(const Settings& settings, const std::string& folder) {
  std::vector<Row> rows;
  for (const std::string& input : filesIn(folder, ".bc")) {
    rows.push_back(measure(input, settings.contenders, settings.validator, settings.runs));
    if (!rows.back().results[kFloor].isValid) throw std::runtime_error("LLVM cannot read " + input);
  }
  return rows;
}

// Each ratio compares the files that the contender got right with the same files of the floor or of ocl2spv.
void printAgainstFloor(const Contender& contender, std::size_t index, const std::vector<Row>& rows) {
  Measurement total;
  Measurement floor;
  std::uintmax_t ourBytes = 0;
  std::vector<double> ratios;
  for (const Row& row : rows) {
    if (!row.results[index].isValid) continue;
    for (const auto& [sum, part] : {std::pair{&total, row.results[index]}, std::pair{&floor, row.results[kFloor]}}) {
      sum->seconds += part.seconds;
      sum->peakKib = std::max(sum->peakKib, part.peakKib);
      sum->outputBytes += part.outputBytes;
    }
    ourBytes += row.results[kOurs].outputBytes;
    ratios.push_back(row.results[index].seconds / row.results[kFloor].seconds);
  }
  std::printf("| %s | %zu of %zu |", contender.name.c_str(), ratios.size(), rows.size());
  if (!ratios.empty()) {
    std::printf(" %.1f | %.2f | %.2f | %.1f | %.2f |", 1000 * total.seconds, total.seconds / floor.seconds,
                geometricMean(ratios), total.peakKib / 1024, total.peakKib / floor.peakKib);
  }
  if (total.outputBytes != 0 && ourBytes != 0) {
    std::printf(" %ju | %.2f |", total.outputBytes / 1000,
                static_cast<double>(total.outputBytes) / static_cast<double>(ourBytes));
  }
  std::printf("\n");
}

void printAgainstPeers(const std::vector<Contender>& contenders, std::size_t index, const std::vector<Row>& rows) {
  std::vector<double> leads;
  std::string closest;
  for (const Row& row : rows) {
    double best = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      if (contenders[i].isPeer && row.results[i].isValid) best = std::min(best, row.results[i].seconds);
    }
    if (std::isinf(best) || !row.results[index].isValid) continue;
    leads.push_back(best / row.results[index].seconds);
    if (leads.back() == std::ranges::min(leads)) closest = row.input.stem();
  }
  if (leads.empty()) return;
  std::printf(
      "\n%s against the faster valid peer on each of %zu files: %.1f times as fast (geometric mean), least %.1f "
      "(%s).\n",
      contenders[index].name.c_str(), leads.size(), geometricMean(leads), std::ranges::min(leads), closest.c_str());
}

void printFiles(const std::vector<Contender>& contenders, const std::vector<Row>& rows) {
  Words names(contenders.size());
  std::ranges::transform(contenders, names.begin(), &Contender::name);
  printHead("Input, ms", names);
  for (const Row& row : rows) {
    std::printf("| %s |", row.input.stem().c_str());
    for (const Measurement& result : row.results)
      std::printf(result.isValid ? " %.2f |" : " failed |", 1000 * result.seconds);
    std::printf("\n");
  }
  std::printf("\n");
}

/// Each large input follows its small one at once, since the machine's speed drifts.
void printGrowth(const Settings& settings, const std::string& folder) {
  printHead("Input", {"Small, ms", "Large, ms", "Time grows", "Memory grows", "Large ÷ floor"});
  for (const std::string& input : filesIn(folder, ".bc")) {
    const Row row = measure(input, settings.contenders, settings.validator, settings.runs);
    const Row grown =
        measure(settings.larger / row.input.filename(), settings.contenders, settings.validator, settings.runs);
    const Measurement& small = row.results[kOurs];
    const Measurement& large = grown.results[kOurs];
    if (!small.isValid || !large.isValid)
      throw std::runtime_error("no valid module for " + row.input.filename().string());
    std::printf("| %s | %.1f | %.1f | %.1f | %.1f | %.2f |\n", row.input.stem().c_str(), 1000 * small.seconds,
                1000 * large.seconds, large.seconds / small.seconds, large.peakKib / small.peakKib,
                large.seconds / grown.results[kFloor].seconds);
  }
}

void report(Settings settings, const std::string& folder) {
  for (Contender& one : settings.contenders) {
    if (!one.isFloor) one.command.insert(one.command.end(), settings.flags.begin(), settings.flags.end());
  }
  if (!settings.larger.empty()) {
    settings.contenders.resize(kOurs + 1);
    printGrowth(settings, folder);
    return;
  }
  const std::vector<Contender>& contenders = settings.contenders;
  const std::vector<Row> rows = measureFolder(settings, folder);
  if (settings.listsFiles) printFiles(contenders, rows);
  printHead("Program", {"Valid", "Total, ms", "÷ floor", "Geometric mean ÷ floor", "Peak, MiB", "÷ floor", "Output, kB",
                        "÷ ocl2spv"});
  for (std::size_t i = 0; i < contenders.size(); ++i) printAgainstFloor(contenders[i], i, rows);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    if (!contenders[i].isFloor && !contenders[i].isPeer) printAgainstPeers(contenders, i, rows);
  }
  if (settings.plot.empty()) return;
  std::ostringstream plot;
  writePlot(plot, contenders, rows);
  writeFile(settings.plot, plot.str());
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) {
  using namespace ocl2spv;
  bench::Settings settings;
  return runProgram(argc, argv, {bench::kSynopsis, bench::optionsOf(settings)}, [&](const Words& folders) {
    if (folders.size() != 1) throw UsageError("give one folder");
    bench::report(settings, folders.front());
    return true;
  });
}
