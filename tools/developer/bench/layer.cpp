// Times the way from clBuildProgram to a first result, with the runtime's own compiler and through the layer.
#include <array>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"
#include "statistics.h"

namespace ocl2spv::bench {
namespace {

using test::check;
using test::Device;
using test::Owned;

constexpr std::string_view kLayerSynopsis = R"(Usage: ocl2spv-bench-layer [OPTION...] FOLDER

Builds every .cl file in FOLDER, with the options in the .flags file of its name, and runs one work-group of its first
kernel, with zeros in memory and 8 for each number. Each run is a new process, and no cache is used.
A file that fails on either side is left out.)";

/// No runtime tells the size of a value, so each size is tried in turn.
void bindArgument(cl_kernel kernel, cl_uint index, cl_mem buffer, cl_mem image) {
  std::array<char, 64> type{};
  cl_kernel_arg_address_qualifier space = 0;
  clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, type.size(), type.data(), nullptr);
  check(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr),
        "clGetKernelArgInfo");
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return check(clSetKernelArg(kernel, index, 4096, nullptr), "a local array");
  const std::string_view name = type.data();
  if (name == "sampler_t" || (name.starts_with("image") && name != "image2d_t"))
    throw std::runtime_error("an odd object");
  if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
    const cl_mem* memory = name == "image2d_t" ? &image : &buffer;
    return check(clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void*>(memory)), "memory");
  }
  const std::array<char, 256> eight{8};
  for (std::size_t size = 1; size <= eight.size(); ++size) {
    if (clSetKernelArg(kernel, index, size, eight.data()) == CL_SUCCESS) return;
  }
  throw std::runtime_error("a large value");
}

double timeFirstResult(const std::string& path) {
  const auto flags = std::filesystem::path(path).replace_extension(".flags");
  const std::string options = "-cl-kernel-arg-info " + (exists(flags) ? readFile(flags) : "");
  const std::string text = readFile(path);
  const Device& device = Device::current();
  std::vector<char> zeros(std::size_t{16} << 20);
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 64, .image_height = 64};
  const Owned<cl_mem> buffer(
      clCreateBuffer(device.context(), CL_MEM_COPY_HOST_PTR, zeros.size(), zeros.data(), nullptr), clReleaseMemObject);
  const Owned<cl_mem> image(
      clCreateImage(device.context(), CL_MEM_COPY_HOST_PTR, &format, &shape, zeros.data(), nullptr),
      clReleaseMemObject);
  std::optional<test::Program> program;
  Owned<cl_kernel> kernel;
  return timed([&] {
    program = test::Program::fromSource(text, options);
    std::vector<char> names(1 << 16);
    check(clGetProgramInfo(program->handle(), CL_PROGRAM_KERNEL_NAMES, names.size(), names.data(), nullptr), "names");
    kernel = program->kernel(std::ranges::min(split(names.data(), ';')));
    cl_uint count = 0;
    check(clGetKernelInfo(kernel.get(), CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr), "clGetKernelInfo");
    for (cl_uint index = 0; index < count; ++index) bindArgument(kernel.get(), index, buffer.get(), image.get());
    std::array<std::size_t, 3> size{};
    clGetKernelWorkGroupInfo(kernel.get(), device.id(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof size, size.data(),
                             nullptr);
    if (size[0] == 0) size = {8, 1, 1};
    check(
        clEnqueueNDRangeKernel(device.queue(), kernel.get(), 3, nullptr, size.data(), size.data(), 0, nullptr, nullptr),
        "running");
    check(clFinish(device.queue()), "clFinish");
  });
}

/// Unset if the run fails.
std::optional<double> timeInChild(const std::string& path, const std::string& layer) {
  const Scratch scratch;
  Words command = test::onRuntime({test::buildPath("bin/ocl2spv-bench-layer"), "--one", path});
  command.insert(command.begin(), {"timeout", "20"});
  const test::ProcessResult result = test::runProcess(
      command, {.environment = {"OPENCL_LAYERS=" + layer, "OCL2SPV_LAYER_CACHE=0", "POCL_KERNEL_CACHE=0",
                                "POCL_CACHE_DIR=" + scratch.path().string(), "MESA_SHADER_CACHE_DISABLE=true"},
                .folder = scratch.path()});
  const std::size_t figure = result.out.rfind("ms: ");
  if (result.status != 0 || figure == std::string::npos) return std::nullopt;
  return std::stod(result.out.substr(figure + 4));
}

void reportLayer(const std::string& folder, const std::string& layer, int runs, int step) {
  const Words paths = filesIn(std::filesystem::absolute(folder), ".cl");
  std::vector<double> ratios;
  printHead("Program", {"Own compiler, ms", "Layer, ms", "Layer ÷ own"});
  for (std::size_t i = 0; i < paths.size(); i += step) {
    std::array<std::vector<double>, 2> times;
    bool hasFailed = false;
    for (int run = 0; run < 2 * runs && !hasFailed; ++run) {
      const std::optional<double> time = timeInChild(paths[i], run % 2 == 0 ? "" : layer);
      times.at(run % 2).push_back(time.value_or(0));
      hasFailed = !time;
    }
    const std::string name = std::filesystem::path(paths[i]).stem();
    if (hasFailed) {
      std::printf("| %s | %s |\n", name.c_str(), times[0].back() == 0 ? "failed" : "| failed");
      continue;
    }
    ratios.push_back(median(times[1]) / median(times[0]));
    std::printf("| %s | %.0f | %.0f | %.2f |\n", name.c_str(), median(times[0]), median(times[1]), ratios.back());
    std::fflush(stdout);
  }
  if (ratios.empty()) throw std::runtime_error("no program runs on both sides");
  std::printf("\nGeometric mean over %zu programs: %.2f\n", ratios.size(), geometricMean(ratios));
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) {
  using namespace ocl2spv;
  std::string layer = OCL2SPV_LAYER;
  int runs = 3;
  int step = 1;
  bool isChild = false;
  const OptionTable options = {
      {"--layer FILE", "Default: this build's", store(layer)},
      {"--runs N", "Timed runs on each side; the median counts (default: 3)", storeNumber(runs, 1)},
      {"--every N", "Take only the first of each N files", storeNumber(step, 1)},
      {"--one", "Time one file in this process (for the benchmark's use)", set(isChild, true)}};
  return runProgram(argc, argv, {bench::kLayerSynopsis, options}, [&](const Words& paths) {
    if (paths.size() != 1) throw UsageError("give one folder");
    if (isChild) return std::printf("ms: %f\n", bench::timeFirstResult(paths.front())) > 0;
    bench::reportLayer(paths.front(), layer, runs, step);
    return true;
  });
}
