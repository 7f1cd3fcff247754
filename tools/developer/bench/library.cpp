// Times the library call in a warm process, stage by stage, beside a parse and verification of the same bytes.
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "statistics.h"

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
    samples["translate()"].push_back(timed([&] { result = translate(input, {.trustInput = true}); }));
    if (!result.ok()) throw std::runtime_error(format(result.diagnostics.front()));
    Times stages;
    for (const auto& [stage, time] : result.stageTimes)
      stages[stage == "read" || stage == "lower" ? stage : "all passes together"] += Milliseconds(time).count();
    for (const auto& [stage, time] : stages) samples["translate(): " + stage].push_back(time);
    samples[kFloor].push_back(timed([&] { parseAndVerify(input); }));
  }
  for (const auto& [name, times] : samples) totals[name] += median(times);
}

bool report(const Words& folders) {
  if (folders.size() != 1) throw UsageError("give one folder");
  Times totals;
  for (const std::string& path : filesIn(folders.front(), ".bc")) addMedians({path, readFile(path)}, totals);
  printHead("In a warm process", {"Total, ms", "÷ floor"});
  for (const auto& [name, time] : totals)
    std::printf("| %s | %.1f | %.2f |\n", name.c_str(), time, time / totals[kFloor]);
  return true;
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) {
  return ocl2spv::runProgram(argc, argv, {"Usage: ocl2spv-bench-library FOLDER"}, ocl2spv::bench::report);
}
