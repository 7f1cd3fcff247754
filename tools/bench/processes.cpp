// Times ocl2spv, its peers and the floor as whole processes on the same files, and prints Markdown tables.
#include <getopt.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "measure.h"
#include "plot.h"
#include "statistics.h"

namespace ocl2spv::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUsage = R"(usage: ocl2spv-bench [OPTIONS] FOLDER
Times every .bc file in FOLDER. Only outputs that validate are counted.

  --llvm-spirv PROGRAM  also time the Khronos translator
  --llc PROGRAM         also time LLVM's back end, at -O0
  --validator PROGRAM   default: spirv-val
  --kernel NAME         pass --kernel NAME to ocl2spv
  --runs N              timed runs of each program on each file; the median counts (default 5)
  --files               list each file's times
  --larger FOLDER       instead, compare with the files of the same names there, to show how cost grows
  --plot FILE           write an SVG plot
)";

constexpr std::size_t kFloor = 0;
constexpr std::size_t kOurs = 1;

struct Settings {
  std::vector<Contender> contenders;
  Command validator{"spirv-val"};
  int runs = 5;
  bool listsFiles = false;
  fs::path folder;
  fs::path larger;
  fs::path plot;
};

std::optional<Settings> parse(int argc, char** argv) {
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  Settings settings;
  std::vector<Contender>& all = settings.contenders;
  all = {{.name = "floor", .command = {programs / "ocl2spv-floor"}, .isFloor = true},
         {.name = "ocl2spv", .command = {programs / "ocl2spv"}},
         {.name = "ocl2spv --library", .command = {programs / "ocl2spv", "--library"}}};
  constexpr auto kOptions = std::to_array<option>({{"llvm-spirv", 1, nullptr, 's'},
                                                   {"llc", 1, nullptr, 'c'},
                                                   {"validator", 1, nullptr, 'v'},
                                                   {"kernel", 1, nullptr, 'k'},
                                                   {"runs", 1, nullptr, 'r'},
                                                   {"files", 0, nullptr, 'f'},
                                                   {"larger", 1, nullptr, 'l'},
                                                   {"plot", 1, nullptr, 'p'},
                                                   {}});
  for (int letter = 0; (letter = getopt_long(argc, argv, "", kOptions.data(), nullptr)) != -1;) {
    switch (letter) {
      case 's': all.push_back({.name = "llvm-spirv", .command = {optarg}, .isPeer = true}); break;
      case 'c': all.push_back({.name = "llc", .command = {optarg, "-O0", "-filetype=obj"}, .isPeer = true}); break;
      case 'v': settings.validator = {optarg}; break;
      case 'k': all[kOurs].command.push_back(std::string("--kernel=") + optarg); break;
      case 'r': settings.runs = std::max(1, std::stoi(optarg)); break;
      case 'f': settings.listsFiles = true; break;
      case 'l': settings.larger = optarg; break;
      case 'p': settings.plot = optarg; break;
      default: return std::nullopt;
    }
  }
  if (optind + 1 != argc) return std::nullopt;
  settings.folder = argv[optind];
  return settings;
}

std::vector<Row> measureFolder(const Settings& settings, const fs::path& folder) {
  std::vector<fs::path> inputs;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".bc") inputs.push_back(entry.path());
  }
  if (inputs.empty()) throw std::runtime_error("no .bc files in " + folder.string());
  std::ranges::sort(inputs);
  std::vector<Row> rows;
  for (const fs::path& input : inputs) {
    rows.push_back(measure(input, settings.contenders, settings.validator, settings.runs));
    if (!rows.back().results[kFloor].isValid) throw std::runtime_error("LLVM cannot read " + input.string());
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
  std::string rule = "| --- |";
  std::printf("| Input, ms |");
  for (const Contender& contender : contenders) {
    std::printf(" %s |", contender.name.c_str());
    rule += " ---: |";
  }
  std::printf("\n%s\n", rule.c_str());
  for (const Row& row : rows) {
    std::printf("| %s |", row.input.stem().c_str());
    for (const Measurement& result : row.results)
      std::printf(result.isValid ? " %.2f |" : " failed |", 1000 * result.seconds);
    std::printf("\n");
  }
  std::printf("\n");
}

void printGrowth(const Settings& settings, const std::vector<Row>& rows) {
  std::printf(
      "| Input | Small, ms | Large, ms | Time grows | Memory grows | Large ÷ floor |\n| --- | ---: | ---: | ---: | "
      "---: | ---: |\n");
  for (const Row& row : rows) {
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

void report(Settings settings) {
  if (!settings.larger.empty()) {
    settings.contenders.resize(kOurs + 1);
    printGrowth(settings, measureFolder(settings, settings.folder));
    return;
  }
  const std::vector<Contender>& contenders = settings.contenders;
  const std::vector<Row> rows = measureFolder(settings, settings.folder);
  if (settings.listsFiles) printFiles(contenders, rows);
  std::printf(
      "| Program | Valid | Total, ms | ÷ floor | Geometric mean ÷ floor | Peak, MiB | ÷ floor | Output, kB | ÷ ocl2spv "
      "|\n"
      "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n");
  for (std::size_t i = 0; i < contenders.size(); ++i) printAgainstFloor(contenders[i], i, rows);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    if (!contenders[i].isFloor && !contenders[i].isPeer) printAgainstPeers(contenders, i, rows);
  }
  if (settings.plot.empty()) return;
  std::ofstream plot(settings.plot);
  writePlot(plot, contenders, rows);
  if (!plot.flush()) throw std::runtime_error("cannot write " + settings.plot.string());
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) try {
  const auto settings = ocl2spv::bench::parse(argc, argv);
  if (!settings) {
    std::fputs(ocl2spv::bench::kUsage, stderr);
    return 2;
  }
  ocl2spv::bench::report(*settings);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ocl2spv-bench: %s\n", error.what());
  return 1;
}
