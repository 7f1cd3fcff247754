// Times what a runtime makes of two translators' modules for the same kernels: the build, and the kernel itself.
//
// Each module has one kernel, run(global float* out, global const float* in, int width[, read_only image2d_t]), with
// one work-item for each element of a square. The two outputs must agree.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "harness/files.h"
#include "harness/runtime.h"
#include "statistics.h"

namespace ocl2spv::bench {
namespace {

namespace fs = std::filesystem;
using test::check;
using test::Device;
using test::Owned;

constexpr cl_int kWidth = 512;
constexpr std::size_t kElements = std::size_t{kWidth} * kWidth;
constexpr int kBuilds = 3;
constexpr int kRunsPerBuild = 15;

class Memory {
 public:
  Memory() {
    std::mt19937 random(1);
    std::vector<float> values(4 * kElements);
    for (float& value : values) value = static_cast<float>(random() % 1024) / 1024;
    cl_context context = Device::current().context();
    const std::size_t bytes = values.size() * sizeof(float);
    const cl_image_format format{CL_RGBA, CL_FLOAT};
    const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = kWidth, .image_height = kWidth};
    cl_int status = CL_SUCCESS;
    const auto keep = [&](cl_mem object) {
      check(status, "creating memory");
      return Owned<cl_mem>(object, clReleaseMemObject);
    };
    out_ = keep(clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status));
    in_ = keep(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), &status));
    image_ =
        keep(clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, values.data(), &status));
  }

  void bind(cl_kernel kernel) const {
    cl_uint count = 0;
    check(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof(count), &count, nullptr), "clGetKernelInfo");
    const std::array arguments{test::scalar(out_.get()), test::scalar(in_.get()), test::scalar(kWidth),
                               test::scalar(image_.get())};
    for (cl_uint i = 0; i < count; ++i) {
      check(clSetKernelArg(kernel, i, arguments.at(i).bytes.size(), arguments.at(i).bytes.data()), "clSetKernelArg");
    }
  }

  /// Returns milliseconds.
  double run(cl_kernel kernel) const {
    cl_command_queue queue = Device::current().queue();
    const float zero = 0;
    check(
        clEnqueueFillBuffer(queue, out_.get(), &zero, sizeof(zero), 0, kElements * sizeof(float), 0, nullptr, nullptr),
        "clearing");
    check(clFinish(queue), "clFinish");
    const std::array<std::size_t, 2> global{kWidth, kWidth};
    const std::array<std::size_t, 2> local{16, 16};
    return timed([&] {
      check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global.data(), local.data(), 0, nullptr, nullptr),
            "running");
      check(clFinish(queue), "clFinish");
    });
  }

  [[nodiscard]] std::vector<float> output() const {
    std::vector<float> values(kElements);
    check(clEnqueueReadBuffer(Device::current().queue(), out_.get(), CL_TRUE, 0, kElements * sizeof(float),
                              values.data(), 0, nullptr, nullptr),
          "reading");
    return values;
  }

 private:
  Owned<cl_mem> out_;
  Owned<cl_mem> in_;
  Owned<cl_mem> image_;
};

struct Side {
  test::Words module;
  Owned<cl_kernel> kernel;
  std::vector<float> output;
  std::vector<double> builds;
  std::vector<double> runs;

  // PoCL generates code at the first launch, so that counts towards the build.
  void build(const Memory& memory) {
    builds.push_back(timed([&] {
      kernel = test::Program::fromSpirv(module).kernel("run");
      memory.bind(kernel.get());
      memory.run(kernel.get());
    }));
    output = memory.output();
  }
};

// The peer is run twice over: how far it differs from itself is the noise.
void compare(const fs::path& ours, const fs::path& theirs, const Memory& memory) {
  const test::Words peer = test::asWords(test::readFile(theirs));
  std::array sides{Side{.module = test::asWords(test::readFile(ours))}, Side{.module = peer}, Side{.module = peer}};
  for (int build = 0; build < kBuilds; ++build) {
    for (Side& side : sides) side.build(memory);
    for (int run = 0; run < kRunsPerBuild; ++run) {
      for (Side& side : sides) side.runs.push_back(memory.run(side.kernel.get()));
    }
  }
  const auto agree = [](float a, float b) { return a == b || std::abs(a - b) <= 1e-3F * std::abs(b); };
  if (!std::ranges::equal(sides[0].output, sides[1].output, agree)) {
    throw std::runtime_error("the two modules of " + ours.stem().string() + " compute different values");
  }
  const auto best = [&](std::size_t side) { return std::ranges::min(sides.at(side).runs); };
  std::printf("| %s | %.0f | %.2f | %.2f | %.2f | %.2f |\n", ours.stem().c_str(), median(sides[0].builds),
              median(sides[0].builds) / median(sides[1].builds), best(0), best(0) / best(1), best(2) / best(1));
}

bool report(const Words& folders) {
  if (folders.size() != 2) throw UsageError("give two folders with .spv files of the same names");
  const Memory memory;
  printHead("Kernel", {"Build, ms", "÷ peer", "Run, ms", "÷ peer", "Peer ÷ itself"});
  for (const fs::path module : filesIn(folders[0], ".spv")) compare(module, folders[1] / module.filename(), memory);
  return true;
}

}  // namespace
}  // namespace ocl2spv::bench

int main(int argc, char** argv) {
  return ocl2spv::runProgram(argc, argv, {"Usage: ocl2spv-bench-kernels OUR_FOLDER PEER_FOLDER"},
                             ocl2spv::bench::report);
}
