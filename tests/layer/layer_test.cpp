// An ordinary OpenCL application. ctest starts it with the layer in OPENCL_LAYERS.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include <cstdlib>
#include <string>
#include <tuple>
#include <vector>

#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"

namespace ocl2spv::test {
namespace {

using testing::HasSubstr;

constexpr const char* kTrivial = "kernel void k(global int* out) { *out = 7; }";

Program create(const char* source) {
  cl_int status = CL_SUCCESS;
  cl_program program = clCreateProgramWithSource(Device::current().context(), 1, &source, nullptr, &status);
  check(status, "clCreateProgramWithSource");
  return Program(program);
}

cl_int build(const Program& program, const char* options = nullptr) {
  return clBuildProgram(program.handle(), 0, nullptr, options, nullptr, nullptr);
}

int firstResult(cl_kernel kernel) {
  std::vector<int> out(1);
  runKernel(kernel, {}, {buffer(out)});
  return out[0];
}

cl_build_status statusOf(const Program& program) {
  cl_build_status status = CL_BUILD_NONE;
  check(clGetProgramBuildInfo(program.handle(), Device::current().id(), CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                              nullptr),
        "clGetProgramBuildInfo");
  return status;
}

std::string textOf(cl_program program, cl_program_info name) {
  std::array<char, 256> text{};
  check(clGetProgramInfo(program, name, text.size(), text.data(), nullptr), "clGetProgramInfo");
  return text.data();
}

TEST(Layer, BuildsWithOurClangAndTheApplicationsOptions) {
  const Program program =
      create("#warning mind this\nkernel void k(global int* out) { *out = __clang_major__ * FACTOR; }");
  int notifications = 0;
  const auto notify = [](cl_program, void* count) { ++*static_cast<int*>(count); };
  ASSERT_EQ(clBuildProgram(program.handle(), 0, nullptr, "-D FACTOR=\"(4 + 6)\"", notify, &notifications), CL_SUCCESS);
  EXPECT_EQ(notifications, 1);
  EXPECT_EQ(firstResult(program.kernel("k").get()), 220);
  EXPECT_EQ(statusOf(program), CL_BUILD_SUCCESS);
  EXPECT_EQ(textOf(program.handle(), CL_PROGRAM_KERNEL_NAMES), "k");
  EXPECT_THAT(program.buildLog(), HasSubstr(">:1:2: warning: mind this"));
}

TEST(Layer, BuildsOpenClC31) {
  const Program program = create("kernel void k(global int* out) { *out = __OPENCL_C_VERSION__; }");
  program.build("-cl-std=CL3.1");
  EXPECT_EQ(firstResult(program.kernel("k").get()), 310);
}

TEST(Layer, NeverFallsBackToTheRuntimesCompiler) {
  const Program program = create(R"(kernel void k() { __asm__ volatile("nop"); })");
  EXPECT_EQ(build(program), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(statusOf(program), CL_BUILD_ERROR);
  EXPECT_THAT(program.buildLog(), HasSubstr("[unsupported-construct]"));
  EXPECT_ANY_THROW(std::ignore = program.kernel("k"));
}

TEST(Layer, RefusesUnknownOptions) { EXPECT_EQ(build(create(kTrivial), "--no-such-option"), CL_INVALID_BUILD_OPTIONS); }

TEST(Layer, RebuildsOnlyWithoutKernels) {
  const Program program = create("kernel void k(global int* out) { *out = N; }");
  program.build("-DN=1");
  Owned<cl_kernel> kernel = program.kernel("k");
  EXPECT_EQ(build(program, "-DN=2"), CL_INVALID_OPERATION);
  kernel.reset();
  program.build("-DN=2");
  EXPECT_EQ(firstResult(program.kernel("k").get()), 2);
}

TEST(Layer, AKernelKeepsTheApplicationsProgram) {
  cl_kernel kernel = nullptr;
  cl_program created = nullptr;
  {
    const Program program = Program::fromSource(kTrivial, "");
    created = program.handle();
    check(clCreateKernelsInProgram(created, 1, &kernel, nullptr), "clCreateKernelsInProgram");
  }
  cl_program reported = nullptr;
  check(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), static_cast<void*>(&reported), nullptr),
        "clGetKernelInfo");
  EXPECT_EQ(reported, created);
  EXPECT_EQ(textOf(reported, CL_PROGRAM_SOURCE), kTrivial);
  EXPECT_EQ(firstResult(kernel), 7);
  EXPECT_EQ(clReleaseKernel(kernel), CL_SUCCESS);
}

cl_int compileWithHeader(const Program& program, const char* name, const char* text) {
  const Program header = create(text);
  cl_program handle = header.handle();
  return clCompileProgram(program.handle(), 0, nullptr, "", 1, &handle, &name, nullptr, nullptr);
}

TEST(Layer, CompilesWithHeadersAndLinks) {
  const Program caller = create("#include <lib/set.h>\nkernel void k(global int* out) { set(out); }");
  const Program callee = create("#include <lib/set.h>\nvoid set(global int* out) { *out += __clang_major__; }");
  ASSERT_EQ(compileWithHeader(caller, "lib/set.h", "void set(global int*);"), CL_SUCCESS) << caller.buildLog();
  ASSERT_EQ(compileWithHeader(callee, "lib/set.h", "void set(global int*);"), CL_SUCCESS) << callee.buildLog();

  const std::array inputs = {caller.handle(), callee.handle()};
  cl_int status = CL_SUCCESS;
  cl_program linked =
      clLinkProgram(Device::current().context(), 0, nullptr, "", 2, inputs.data(), nullptr, nullptr, &status);
  ASSERT_EQ(status, CL_SUCCESS);
  EXPECT_EQ(firstResult(Program(linked).kernel("k").get()), 22);
}

// The next test starts this one.
TEST(Layer, WritesNoHeaderOutsideItsFolder) {
  if (std::getenv("OCL2SPV_LAYER_COMPILER") == nullptr) GTEST_SKIP() << "only a command needs files";
  const Program program = create(kTrivial);
  EXPECT_EQ(compileWithHeader(program, "a/../../escape.h", "// empty"), CL_COMPILE_PROGRAM_FAILURE);
  EXPECT_THAT(program.buildLog(), HasSubstr("a/../../escape.h"));
}

TEST(Layer, RunsTheCommandThatItIsGiven) {
  const ProcessResult result = runProcess(
      onRuntime({buildPath("bin/layer_test"), "--gtest_filter=*.BuildsWith*:*.Compiles*:*.Writes*:*.Refuses*"}),
      {.environment = {"OCL2SPV_LAYER_COMPILER=" + buildPath("bin/ocl2spv")}});
  EXPECT_THAT(result.out, HasSubstr("[  PASSED  ] 4 tests"));
}

TEST(Layer, CountsWhatItTranslated) {
  const ProcessResult result =
      runProcess(onRuntime({buildPath("bin/layer_test"), "--gtest_filter=*.NeverFalls*:*.Rebuilds*"}));
  EXPECT_THAT(result.err, HasSubstr("ocl2spv layer: 2 translated, 1 refused\n"));
}

TEST(Layer, FailsWithoutItsCompiler) {
  const ProcessResult result = runProcess(onRuntime({buildPath("bin/layer_test"), "--gtest_filter=*.AKernelKeeps*"}),
                                          {.environment = {"OCL2SPV_LAYER_COMPILER=" + buildPath("missing")}});
  EXPECT_THAT(result.out, HasSubstr("cannot start " + buildPath("missing")));
  EXPECT_THAT(result.err, HasSubstr("0 translated, 1 refused"));
}

}  // namespace
}  // namespace ocl2spv::test
