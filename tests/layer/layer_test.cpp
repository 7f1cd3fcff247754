// An ordinary OpenCL application. ctest starts it with the layer in OPENCL_LAYERS.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include "harness/files.h"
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

TEST(Layer, NeverFallsBackToTheRuntimesCompilerUnasked) {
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

ProcessResult runTests(const std::string& filter, const std::vector<std::string>& environment) {
  return runProcess(onRuntime({buildPath("bin/layer_test"), "--gtest_filter=" + filter}), {.environment = environment});
}

TEST(Layer, CountsWhatItTranslatedOnlyOnRequest) {
  EXPECT_THAT(runTests("*.NeverFalls*:*.Rebuilds*", {"OCL2SPV_LAYER_COUNTS=1"}).err,
              HasSubstr("ocl2spv layer: 2 translated, 1 refused\n"));
  EXPECT_THAT(runTests("*.Rebuilds*", {}).err, testing::Not(HasSubstr("ocl2spv")));
}

TEST(Layer, AnswersForArgumentsAndAttributes) {
  const Program program = create(
      "typedef float4 Colour; __attribute__((reqd_work_group_size(2, 1, 1)))"
      "kernel void k(global const Colour* restrict pixels, local uint* room) {}");
  program.build("-cl-kernel-arg-info");
  const Owned<cl_kernel> kernel = program.kernel("k");
  const auto ask = [&]<class T>(cl_uint argument, cl_kernel_arg_info name, T answer) {
    check(clGetKernelArgInfo(kernel.get(), argument, name, sizeof answer, &answer, nullptr), "clGetKernelArgInfo");
    return answer;
  };
  std::array<char, 64> text{};
  EXPECT_STREQ(ask(0, CL_KERNEL_ARG_NAME, text).data(), "pixels");
  EXPECT_STREQ(ask(0, CL_KERNEL_ARG_TYPE_NAME, text).data(), "Colour*");
  EXPECT_EQ(ask(0, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield{}),
            CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  EXPECT_EQ(ask(1, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint{}), CL_KERNEL_ARG_ADDRESS_LOCAL);
  check(clGetKernelInfo(kernel.get(), CL_KERNEL_ATTRIBUTES, text.size(), text.data(), nullptr), "clGetKernelInfo");
  EXPECT_THAT(text.data(), HasSubstr("reqd_work_group_size(2,1,1)"));
}

TEST(Layer, KeepsOptionsForTheSourceToItself) {
  const Program program = create("kernel void k(global int* out) { *out = N; }");
  program.build("-DN=4\\ *\\ 5 -O0 -ffp-contract=off -cl-mad-enable");
  EXPECT_EQ(firstResult(program.kernel("k").get()), 20);
}

TEST(Layer, LinksProgramsWithDebugInformation) {
  const std::array parts = {create("int five(void); kernel void k(global int* out) { *out = five(); }"),
                            create("int five(void) { return 5; }")};
  for (const Program& part : parts)
    ASSERT_EQ(clCompileProgram(part.handle(), 0, nullptr, "-g", 0, nullptr, nullptr, nullptr, nullptr), CL_SUCCESS);
  const std::array inputs = {parts[0].handle(), parts[1].handle()};
  const Program linked(
      clLinkProgram(Device::current().context(), 0, nullptr, "", 2, inputs.data(), nullptr, nullptr, nullptr));
  EXPECT_EQ(firstResult(linked.kernel("k").get()), 5);
}

// The next test starts this one where PoCL can offer two kinds of device.
TEST(Layer, BuildsForEachDeviceInTurn) {
  std::array<cl_device_id, 4> devices{};
  cl_uint count = 0;
  check(clGetDeviceIDs(Device::current().platform(), CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), &count),
        "clGetDeviceIDs");
  if (count < 2) GTEST_SKIP() << "the platform has one device";
  const Owned<cl_context> context(clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr),
                                  clReleaseContext);
  const char* source = "kernel void k(global int* out) { *out = N; }";
  const Program program(clCreateProgramWithSource(context.get(), 1, &source, nullptr, nullptr));
  ASSERT_EQ(clBuildProgram(program.handle(), 1, devices.data(), "-DN=10", nullptr, nullptr), CL_SUCCESS);
  ASSERT_EQ(clBuildProgram(program.handle(), 1, &devices[1], "-DN=11", nullptr, nullptr), CL_SUCCESS);
  const Owned<cl_kernel> kernel = program.kernel("k");
  for (int index = 0; index < 2; ++index) {
    const Owned<cl_command_queue> queue(
        clCreateCommandQueueWithProperties(context.get(), devices.at(index), nullptr, nullptr), clReleaseCommandQueue);
    int result = 0;
    cl_mem out = clCreateBuffer(context.get(), CL_MEM_WRITE_ONLY, sizeof result, nullptr, nullptr);
    const Owned<cl_mem> owner(out, clReleaseMemObject);
    const std::size_t one = 1;
    check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), static_cast<void*>(&out)), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &one, nullptr, 0, nullptr, nullptr), "enqueue");
    check(clEnqueueReadBuffer(queue.get(), out, CL_TRUE, 0, sizeof result, &result, 0, nullptr, nullptr), "read");
    EXPECT_EQ(result, 10 + index);
  }
}

TEST(Layer, ServesUnlikeDevices) {
  if (!Device::current().isPocl()) GTEST_SKIP() << "only PoCL has two kinds of device";
  EXPECT_THAT(runTests("*.BuildsForEach*", {"POCL_DEVICES=basic cpu"}).out, HasSubstr("[  PASSED  ] 1 test"));
}

// The next test starts this one.
TEST(Layer, ObeysItsEnvironment) {
  if (std::getenv("OCL2SPV_LAYER_FALLBACK") == nullptr) GTEST_SKIP() << "the variables are not set";
  const Program added = create("kernel void k(global int* out) { *out = ADDED; }");
  added.build();
  EXPECT_EQ(firstResult(added.kernel("k").get()), 33);
  const Program other =
      create("#ifdef ADDED\n#error not for ocl2spv\n#endif\nkernel void k(global int* p) { *p = 7; }");
  other.build();
  EXPECT_EQ(firstResult(other.kernel("k").get()), 7);
}

TEST(Layer, AddsOptionsKeepsCopiesAndFallsBackOnRequest) {
  const TempFolder folder;
  EXPECT_THAT(runTests("*.Obeys*", {"OCL2SPV_LAYER_OPTIONS=-DADDED=33", "OCL2SPV_LAYER_FALLBACK=1",
                                    "OCL2SPV_LAYER_DUMP=" + folder.path("copies")})
                  .out,
              HasSubstr("[  PASSED  ] 1 test"));
  std::vector<std::string> kinds;
  for (const auto& file : std::filesystem::directory_iterator(folder.path("copies")))
    kinds.push_back(file.path().extension());
  EXPECT_THAT(kinds, testing::UnorderedElementsAre(".cl", ".options", ".spv", ".cl", ".options", ".log"));
}

TEST(Layer, FailsWithoutItsCompiler) {
  const ProcessResult result =
      runTests("*.AKernelKeeps*", {"OCL2SPV_LAYER_COMPILER=" + buildPath("missing"), "OCL2SPV_LAYER_COUNTS=1"});
  EXPECT_THAT(result.out, HasSubstr("cannot start " + buildPath("missing")));
  EXPECT_THAT(result.err, HasSubstr("0 translated, 1 refused"));
}

}  // namespace
}  // namespace ocl2spv::test
