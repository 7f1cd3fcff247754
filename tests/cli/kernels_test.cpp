#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/runtime.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

class Kernels : public Shell {
 protected:
  /// What the kernel "k" of a module leaves in a buffer that starts as 1, 2, 3, 4.
  [[nodiscard]] std::vector<int> resultOf(const std::string& name) const {
    std::vector<int> values = {1, 2, 3, 4};
    // Without the option, Intel's runtime has no atomics on generic pointers.
    Program::fromSpirv(asWords(read(name)), "-cl-std=CL3.0").run("k", {.global = {4}, .local = {4}}, {buffer(values)});
    return values;
  }
};

TEST_F(Kernels, SourcesThatShareAnInlineFunctionLinkWithoutOptimisation) {
  write("square.h", "inline int square(int x) { return x * x; }");
  write("a.cl", "#include \"square.h\"\nint cube(int x) { return x * square(x); }");
  write("b.cl", R"(#include "square.h"
                   int cube(int), triple(int);
                   kernel void k(global int* p) { p += get_global_id(0); *p = cube(*p) + triple(square(*p)); })");
  succeed("ocl2spv -O0 a.cl b.cl fill.bc --validate -o out.spv");
  EXPECT_THAT(resultOf("out.spv"), ElementsAre(4, 20, 54, 112));
}

TEST_F(Kernels, CxxForOpenCl) {
  write("k.clcpp", R"(
    template <int N> struct Scale { int offset; int operator()(int x) const { return N * x + offset; } };
    kernel void k(global int* p) {
      auto apply = [&](auto function) { p[get_global_id(0)] = function(p[get_global_id(0)]); };
      apply(Scale<10>{7});
    })");
  for (const std::string level : {"-O0", "-O2"}) {
    succeed("ocl2spv k.clcpp -cl-std=clc++2021 --validate " + level);
    EXPECT_THAT(resultOf("k.spv"), ElementsAre(17, 27, 37, 47)) << level;
  }
}

TEST_F(Kernels, HipDeviceCodeThroughTheClangDriver) {
  SKIP_WITHOUT(kGenericPointers);
  write("k.hip", R"(
    #define DEVICE __attribute__((device))
    DEVICE unsigned long get_local_id(unsigned);
    DEVICE void barrier(unsigned);
    __attribute__((constant)) int weights[4] = {1000, 2000, 3000, 4000};
    struct Sum {
      int total = 0;
      template <class T> DEVICE void add(T x) { total += x; }
    };
    extern "C" __attribute__((global)) void k(int* p) {
      __attribute__((shared)) int tile[4];
      const unsigned long i = get_local_id(0);
      tile[i] = p[i];
      barrier(1);
      Sum sum;
      sum.add(weights[i]);
      sum.add(__builtin_fabsf(-10.0f * tile[3 - i]));
      __hip_atomic_fetch_add(p + i, sum.total, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    })");
  succeed(R"sh(mkdir bin; ln -s "$(command -v ocl2spv)" bin/llvm-spirv-22)sh");
  for (const std::string level : {"-O0", "-O2"}) {
    succeed(
        "clang-22 -B bin -x hip --offload=spirv64 --cuda-device-only --no-gpu-bundle-output -nogpulib -nogpuinc "
        "-c k.hip -o k.spv " +
        level);
    EXPECT_LE(module("k.spv").version(), 0x10100U);
    EXPECT_THAT(resultOf("k.spv"), ElementsAre(1041, 2032, 3023, 4014)) << level;
  }
}

TEST_F(Kernels, TheCtsCompilerServesThisDevice) {
  const Device& device = Device::current();
  write("device.txt", "CL_DEVICE_ADDRESS_BITS=64\nCL_DEVICE_EXTENSIONS=\"" + device.text(CL_DEVICE_EXTENSIONS) +
                          "\"\nCL_DEVICE_IL_VERSION=\"" + device.text(CL_DEVICE_IL_VERSION) +
                          "\"\nCL_DEVICE_VERSION=\"" + device.text(CL_DEVICE_VERSION) +
                          "\"\nCL_DEVICE_IMAGE_SUPPORT=1\n");
  write("k.cl",
        "inline int step3(int x) { return x + STEP; } kernel void k(global int* p) { atomic_add(p, step3(0)); }");
  succeed(
      "ocl2spv-cts --mode=spir-v --source=k.cl --output=k.spv64 --cl-device-info=device.txt -- -DSTEP=3 -cl-std=CL3.0");
  EXPECT_THAT(resultOf("k.spv64"), ElementsAre(13, 2, 3, 4));
}

}  // namespace
}  // namespace ocl2spv::test
