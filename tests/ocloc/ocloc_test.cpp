// Compiles the modules that the value tests gave to their runtimes with Intel's GPU compiler. Nothing runs.
// It takes a sample, or all of them with OCL2SPV_TEST_ALL_MODULES=1.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestComplaint = 1000;
constexpr std::size_t kSampleStep = 8;
/// The few modules above this size take most of the time.
constexpr std::size_t kLargestInSample = 100'000;
constexpr int kWorkers = 2;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool uses(const ModuleView& module, std::string_view extension) {
  return std::ranges::count(module.extensions(), extension) != 0;
}

bool passesAnArray(const ModuleView& module) {
  const auto isArray = [&](std::uint32_t type) { return module.definition(type).op == spv::Op::OpTypeArray; };
  return std::ranges::any_of(module.all(spv::Op::OpTypeFunction),
                             [&](const Instruction& type) { return std::ranges::any_of(type.operands, isArray); });
}

bool usesBitFields(const ModuleView& module) {
  using enum spv::Op;
  return module.count(OpBitFieldInsert) + module.count(OpBitFieldSExtract) + module.count(OpBitFieldUExtract) != 0;
}

bool queriesThroughAPointer(const ModuleView& module) {
  std::set<std::uint32_t> addressed;
  for (const Instruction& address : module.all(spv::Op::OpConstantFunctionPointerINTEL)) addressed.insert(address[0]);
  bool isInAddressed = false;
  return std::ranges::any_of(module.instructions(), [&](const Instruction& each) {
    if (each.op == spv::Op::OpFunction) isInAddressed = addressed.contains(each.result);
    return isInAddressed && each.op == spv::Op::OpLoad && module.decoration(each[0], spv::Decoration::BuiltIn);
  });
}

/// Why the module is left out, or nothing. docs/reference/runtime-faults.md describes the faults.
std::string obstacleTo(const ModuleView& module) {
  if (module.has(spv::Capability::DeviceEnqueue)) return "the device lacks device enqueue";
  if (module.has(spv::Capability::AtomicFloat16AddEXT)) return "the device lacks atomic sums of halves";
  if (module.has(spv::Capability::ImageBasic) && module.version() >= 0x10400)
    return "the device lacks the image operands of SPIR-V 1.4";
  for (const std::string extension :
       {"SPV_KHR_shader_clock", "SPV_KHR_subgroup_rotate", "SPV_KHR_uniform_group_instructions"}) {
    if (uses(module, extension)) return "the device lacks " + extension;
  }
  if (usesBitFields(module)) return "ocloc fails on bit fields, from source too";
  if (queriesThroughAPointer(module)) return "ocloc aborts on a work-item's id behind a function pointer";
  if (passesAnArray(module) && !module.exports().empty())
    return "ocloc crashes on an array in the signature of an export";
  return {};
}

bool usesLocalBlocks(const ModuleView& module) {
  const auto isLocal = [&](const Instruction& access) {
    const Instruction& pointerType = module.definition(module.definition(access[0]).type);
    return pointerType[0] == static_cast<std::uint32_t>(spv::StorageClass::Workgroup);
  };
  return std::ranges::any_of(module.all(spv::Op::OpSubgroupBlockReadINTEL), isLocal) ||
         std::ranges::any_of(module.all(spv::Op::OpSubgroupBlockWriteINTEL), isLocal);
}

/// Skylake has double, 64-bit atomics, images and pipes, but not the dot products of Ponte Vecchio or Tiger Lake's
/// blocks in local memory.
const char* deviceFor(const ModuleView& module) {
  if (uses(module, "SPV_KHR_integer_dot_product")) return "pvc";
  return usesLocalBlocks(module) ? "tgllp" : "skl";
}

/// Empty if the module compiles.
std::string complaintAbout(const fs::path& module) {
  const TempFolder folder;
  const char* device = deviceFor(ModuleView(asWords(readFile(module))));
  const ProcessResult result = runProcess({"timeout", "600", variable("OCL2SPV_OCLOC"), "compile", "-spirv_input",
                                           "-file", module, "-device", device, "-options", "-cl-std=CL3.0"},
                                          {.folder = folder.path()});
  if (result.status == 0 && !fs::is_empty(folder.path())) return {};
  return "status " + std::to_string(result.status) + "\n" + (result.out + result.err).substr(0, kLongestComplaint);
}

/// Each distinct module that the device can take, in the order of their paths.
std::vector<fs::path> keptModules() {
  std::set<fs::path> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(buildPath("test-modules"))) {
    // Mesa's modules are for its profile, and so lack the workarounds for this compiler.
    if (entry.is_regular_file() && entry.path().parent_path().extension() != ".mesa") paths.insert(entry.path());
  }
  std::vector<fs::path> modules;
  std::set<Words> seen;
  std::map<std::string, int> leftOut;
  for (const fs::path& path : paths) {
    const auto [words, isNew] = seen.insert(asWords(readFile(path)));
    if (!isNew) continue;
    if (const std::string obstacle = obstacleTo(ModuleView(*words)); obstacle.empty()) {
      modules.push_back(path);
    } else {
      ++leftOut[obstacle];
    }
  }
  for (const auto& [obstacle, count] : leftOut) std::cout << count << " left out: " << obstacle << '\n';
  return modules;
}

std::vector<fs::path> sampleOf(std::vector<fs::path> modules) {
  std::erase_if(modules, [](const fs::path& path) { return fs::file_size(path) > kLargestInSample; });
  std::vector<fs::path> sample;
  for (std::size_t index = 0; index < modules.size(); index += kSampleStep) sample.push_back(modules[index]);
  return sample;
}

TEST(Ocloc, ComplainsAboutAModuleThatItCannotCompile) {
  const TempFolder folder;
  const Words module = translateSource("kernel void k(global ulong* p) { *p = clock_read_device(); }");
  EXPECT_NE(complaintAbout(folder.write("clock.spv", asBytes(module))), "");
}

TEST(Ocloc, CompilesTheModulesOfTheValueTests) {
  const std::vector<fs::path> all = keptModules();
  const std::vector<fs::path> modules = variable("OCL2SPV_TEST_ALL_MODULES") == "1" ? all : sampleOf(all);
  ASSERT_FALSE(modules.empty()) << "run the value tests first";
  std::cout << "Compiling " << modules.size() << " of " << all.size() << " modules\n";
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < modules.size(); index = next++) {
      const std::string complaint = complaintAbout(modules[index]);
      EXPECT_TRUE(complaint.empty()) << modules[index].string() << ": " << complaint;
    }
  };
  std::vector<std::future<void>> workers(kWorkers);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace
}  // namespace ocl2spv::test
