// Times the library call in a warm process, stage by stage, beside a parse and verification of the same bytes.
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdio>
#include <exception>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/files.h"
#include "statistics.h"
#include "stopwatch.h"

namespace ocl2spv::bench {
namespace {

using Times = std::map<std::string, double>;

constexpr int kRuns = 7;
constexpr const char* kFloor = "floor: parse, verify, free";

void parseAndVerify(const Input& input) {
  llvm::LLVMContext context;
  auto module = llvm::parseBitcodeFile({input.bytes, input.name}, context);
  if (!module || llvm::verifyModule(**module)) throw std::runtime_error("LLVM cannot read " + input.name);
}

void addMedians(const Input& input, Times& totals) {
  std::map<std::string, std::vector<double>> samples;
  for (int run = 0; run < kRuns; ++run) {
    Result result;
    samples["translate()"].push_back(timed([&] { result = translate(input); }));
    if (!result.ok()) throw std::runtime_error(format(result.diagnostics.front()));
    for (const auto& [stage, time] : result.stageTimes)
      samples["translate(): " + stage].push_back(Milliseconds(time).count());
    samples[kFloor].push_back(timed([&] { parseAndVerify(input); }));
  }
  for (const auto& [name, times] : samples) totals[name] += median(times);
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) try {
  using namespace ocl2spv;
  if (argc != 2) {
    std::fputs("usage: ocl2spv-bench-library FOLDER\n", stderr);
    return 2;
  }
  bench::Times totals;
  for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() == ".bc") bench::addMedians({.name = path, .bytes = test::readFile(path)}, totals);
  }
  std::printf("| In a warm process | Total, ms | ÷ floor |\n| --- | ---: | ---: |\n");
  for (const auto& [name, time] : totals)
    std::printf("| %s | %.1f | %.2f |\n", name.c_str(), time, time / totals.at(bench::kFloor));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ocl2spv-bench-library: %s\n", error.what());
  return 1;
}
