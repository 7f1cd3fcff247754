// An ordinary OpenCL application. ctest starts it with the layer in OPENCL_LAYERS.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <ocl2spv/query_device.hpp>

#include <algorithm>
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
#include "harness/translate.h"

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
  EXPECT_EQ(firstResult(program.kernel("k").get()), OCL2SPV_LLVM_MAJOR * 10);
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
  EXPECT_EQ(firstResult(Program(linked).kernel("k").get()), OCL2SPV_LLVM_MAJOR);
}

Program compiled(const char* source, const char* options = "") {
  Program program = create(source);
  check(clCompileProgram(program.handle(), 0, nullptr, options, 0, nullptr, nullptr, nullptr, nullptr), "compiling");
  return program;
}

Program linked(const std::vector<Program>& parts, const char* options = "", cl_int expected = CL_SUCCESS) {
  std::vector<cl_program> inputs(parts.size());
  std::ranges::transform(parts, inputs.begin(), &Program::handle);
  cl_int status = CL_SUCCESS;
  Program program(clLinkProgram(Device::current().context(), 0, nullptr, options, inputs.size(), inputs.data(), nullptr,
                                nullptr, &status));
  EXPECT_EQ(status, expected);
  return program;
}

std::string binaryOf(const Program& program) {
  std::size_t size = 0;
  check(clGetProgramInfo(program.handle(), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr), "the binary's size");
  std::string binary(size, '\0');
  char* place = binary.data();
  check(clGetProgramInfo(program.handle(), CL_PROGRAM_BINARIES, sizeof place, static_cast<void*>(&place), nullptr),
        "the binary");
  return binary;
}

cl_program load(const std::string& binary, cl_int* status = nullptr) {
  cl_device_id device = Device::current().id();
  const std::size_t size = binary.size();
  const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
  return clCreateProgramWithBinary(Device::current().context(), 1, &device, &size, &start, nullptr, status);
}

cl_program_binary_type typeOf(const Program& program) {
  cl_program_binary_type type = 0;
  check(clGetProgramBuildInfo(program.handle(), Device::current().id(), CL_PROGRAM_BINARY_TYPE, sizeof type, &type,
                              nullptr),
        "the binary's type");
  return type;
}

constexpr const char* kCaller = "int five(void); kernel void k(global int* out) { *out = five(); }";

TEST(Layer, ObjectsLibrariesAndProgramsSurviveAsBinaries) {
  const Program object(load(binaryOf(compiled(kCaller))));
  EXPECT_EQ(typeOf(object), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  const Program library(load(binaryOf(
      linked({compiled("int two(void); int five(void) { return two() + 3; }"), compiled("int two(void) { return 2; }")},
             "-create-library"))));
  EXPECT_EQ(typeOf(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  const Program whole = linked({object, library});
  EXPECT_EQ(typeOf(whole), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(firstResult(whole.kernel("k").get()), 5);
  for (const auto& [binary, result] : {std::pair{binaryOf(whole), 5}, {binaryOf(compiled(kTrivial)), 7}}) {
    const Program again(load(binary));
    again.build();
    EXPECT_EQ(firstResult(again.kernel("k").get()), result);
  }
}

TEST(Layer, TakesTheOptionsOfALinkAndBuildsItsProgramAgain) {
  const Program program = linked({compiled(kTrivial)}, "-cl-no-signed-zeroes -cl-fast-relaxed-math");
  EXPECT_EQ(build(program), CL_SUCCESS);
  EXPECT_EQ(firstResult(program.kernel("k").get()), 7);
}

TEST(Layer, RefusesADamagedObject) {
  std::string binary = binaryOf(compiled(kTrivial));
  binary[binary.size() / 2] ^= 1;
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(load(binary, &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_BINARY);
}

TEST(Layer, AFailedLinkHasALog) {
  const Program failed = linked({compiled(kCaller)}, "", CL_LINK_PROGRAM_FAILURE);
  EXPECT_EQ(statusOf(failed), CL_BUILD_ERROR);
  EXPECT_THAT(failed.buildLog(), HasSubstr("five"));
}

TEST(Layer, LinksWithAnObjectOfTheRuntime) {
  const DeviceProfile device = queryDevice(Device::current().id(), clGetDeviceInfo);
  const Program foreign = Program::unbuilt(
      translateSource("int five(void) { return 5; }", {},
                      {.target = {.maxSpirvVersion = std::ranges::max(device.spirvVersions), .device = device}}));
  check(clCompileProgram(foreign.handle(), 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr), "compiling");
  EXPECT_EQ(firstResult(linked({compiled(kCaller), foreign}).kernel("k").get()), 5);
}

TEST(Layer, ATrapInAnotherObjectEndsTheWorkItem) {
  const Program program =
      linked({compiled("void stop(int); kernel void k(global int* p) { stop(atomic_inc(p) + 1); *p = 2; }"),
              compiled("__attribute__((noinline)) void stop(int x) { if (x) __builtin_trap(); }")});
  EXPECT_EQ(firstResult(program.kernel("k").get()), 1);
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

// The next test starts this one.
TEST(Layer, AnnouncesAndBuildsWhatItEmulates) {
  if (std::getenv("OCL2SPV_LAYER_EMULATE") == nullptr) GTEST_SKIP() << "the variable is not set";
  const Device& device = Device::current();
  for (const char* name : {"cl_khr_fp16", "cl_khr_extended_async_copies", "cl_khr_work_group_uniform_arithmetic",
                           "__opencl_c_work_group_collective_functions", "cl_ext_float_atomics"})
    EXPECT_TRUE(device.has(name)) << name;
  EXPECT_TRUE(device.info<cl_bool>(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT));
  EXPECT_NE(device.info<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), 0);
  const Program program = create(R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void k(global int* out) { *out = work_group_reduce_mul((half)(*out + 2049)) + dot((char4)(*out + 1), (char4)2); })");
  program.build("-cl-std=CL3.0");
  EXPECT_EQ(firstResult(program.kernel("k").get()), 2056);
}

TEST(Layer, EmulatesOnRequest) {
  EXPECT_FALSE(Device::current().has("cl_khr_extended_async_copies"));
  EXPECT_THAT(runTests("*.AnnouncesAndBuilds*", {"OCL2SPV_LAYER_EMULATE=all"}).out, HasSubstr("[  PASSED  ] 1 test"));
  EXPECT_THAT(runTests("*.AKernelKeeps*", {"OCL2SPV_LAYER_EMULATE=cl_khr_fp64"}).err,
              HasSubstr("'cl_khr_fp64' cannot be emulated"));
}

TEST(Layer, AHitInTheCacheCountsAsTranslatedAndKnowsTheArguments) {
  const TempFolder folder;
  const std::vector<std::string> environment{"OCL2SPV_LAYER_CACHE=" + folder.path(), "OCL2SPV_LAYER_COUNTS=1"};
  std::vector<ino_t> entries;
  for (int run = 0; run < 2; ++run) {
    const ProcessResult result = runTests("*.AnswersForArguments*", environment);
    EXPECT_THAT(result.out, HasSubstr("[  PASSED  ] 1 test"));
    EXPECT_THAT(result.err, HasSubstr("1 translated, 0 refused"));
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
      struct stat status{};
      if (file.path().extension().empty() && stat(file.path().c_str(), &status) == 0) entries.push_back(status.st_ino);
    }
  }
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0], entries[1]) << "a miss would have replaced the entry";
}

TEST(Layer, FailsWithoutItsCompiler) {
  const ProcessResult result =
      runTests("*.AKernelKeeps*", {"OCL2SPV_LAYER_COMPILER=" + buildPath("missing"), "OCL2SPV_LAYER_COUNTS=1"});
  EXPECT_THAT(result.out, HasSubstr("cannot start " + buildPath("missing")));
  EXPECT_THAT(result.err, HasSubstr("0 translated, 1 refused"));
}

}  // namespace
}  // namespace ocl2spv::test
