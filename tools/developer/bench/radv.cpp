// Tells what AMD's compiler makes of each kernel of some modules for Vulkan. Under `scripts/with-vulkan --radv`, that
// needs no GPU.
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "statistics.h"
#include "vulkan_driver/pipelines.h"

namespace ocl2spv::bench {
namespace {

using vulkan::gpu;

constexpr vulkan::Triple kGroupSize{64, 1, 1};
constexpr std::uint64_t kLocalArgumentBytes = 1024;

struct Column {
  const char* title;
  const char* statistic;  ///< RADV's name.
};

constexpr auto kColumns = std::to_array<Column>({
    {"VGPRs", "VGPRs"},
    {"SGPRs", "SGPRs"},
    {"Spilled VGPRs", "Spilled VGPRs"},
    {"Spilled SGPRs", "Spilled SGPRs"},
    {"Scratch bytes", "Scratch size"},
    {"LDS bytes", "LDS size"},
    {"Sub-groups per SIMD", "Subgroups per SIMD"},
    {"Code bytes", "Code size"},
});

std::map<std::string, std::uint64_t> statisticsOf(VkPipeline pipeline) {
  const auto ask = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(gpu().device, "vkGetPipelineExecutableStatisticsKHR"));
  const VkPipelineExecutableInfoKHR which{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline, 0};
  std::uint32_t count = 0;
  vulkan::check(ask(gpu().device, &which, &count, nullptr), "counting statistics");
  std::vector<VkPipelineExecutableStatisticKHR> all(count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
  vulkan::check(ask(gpu().device, &which, &count, all.data()), "reading statistics");
  std::map<std::string, std::uint64_t> byName;
  for (const VkPipelineExecutableStatisticKHR& one : all) {
    if (one.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR) byName[one.name] = one.value.u64;
  }
  return byName;
}

void reportKernel(const std::string& path, const vulkan::Shader& shader, const vulkan::KernelFacts& kernel) {
  const vulkan::Triple groupSize = kernel.requiredSize.value_or(kGroupSize);
  if (const std::string problem = exceededLimit(kernel, groupSize); !problem.empty()) throw std::runtime_error(problem);
  vulkan::Specialization values;
  for (const vulkan::ArgumentFacts& argument : kernel.arguments) {
    if (argument.kind == vulkan::ArgumentFacts::Kind::Local)
      vulkan::Pipelines::setLocalBytes(values, argument, kLocalArgumentBytes);
  }
  vulkan::Pipelines pipelines(shader, kernel);
  std::map<std::string, std::uint64_t> figures = statisticsOf(pipelines.get(values, groupSize, 1));
  std::printf("| %s | %s |", path.c_str(), kernel.name.c_str());
  for (const Column& column : kColumns)
    std::printf(" %s |", figures.contains(column.statistic) ? std::to_string(figures[column.statistic]).c_str() : "");
  std::printf("\n");
  std::fflush(stdout);
  // Without the validation layer, the driver makes such a pipeline all the same.
  if (const std::uint64_t most = gpu().profile.localMemoryBytes; figures["LDS size"] > most)
    throw std::runtime_error(kernel.name + " needs more local memory than the device's " + std::to_string(most) +
                             " bytes");
}

bool reportModule(const std::string& path) {
  bool isGood = true;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s: %s\n", path.c_str(), error.what());
      isGood = false;
    }
  };
  const std::string bytes = readFile(path);
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(std::uint32_t));
  attempt([&] {
    const vulkan::Shader shader(words);
    for (const vulkan::KernelFacts& kernel : shader.facts.kernels) attempt([&] { reportKernel(path, shader, kernel); });
  });
  return isGood;
}

bool reportAll(const Words& paths) {
  if (paths.empty()) throw UsageError("give .spv files");
  if (!gpu().hasStatistics) throw std::runtime_error(gpu().profile.name + " tells no statistics of its pipelines");
  Words titles{"Kernel"};
  for (const Column& column : kColumns) titles.emplace_back(column.title);
  printHead("File", titles);
  return std::ranges::count(paths, false, reportModule) == 0;
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) {
  return ocl2spv::runProgram(argc, argv, {"Usage: ocl2spv-bench-radv MODULE.spv..."}, ocl2spv::bench::reportAll);
}
