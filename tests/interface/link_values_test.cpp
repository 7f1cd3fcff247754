// Names on the runtimes: functions that are not inlined, kernels that are also called, and clLinkProgram.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

Program compiled(Program program, const char* options = "") {
  check(clCompileProgram(program.handle(), 0, nullptr, options, 0, nullptr, nullptr, nullptr, nullptr),
        "clCompileProgram: " + program.buildLog());
  return program;
}

Program ours(const std::string& source, int version = kOwnClang) {
  // Mesa links only modules of one version, and its own compiler needs this one for the sources here.
  const Target target{.maxSpirvVersion = SpirvVersion{1, 4}, .device = currentProfile()};
  const std::string bitcode = compile(source, {.version = version, .flags = "-cl-std=CL1.2"});
  const Words words = tryTranslate(bitcode, {.target = target, .library = true}).words;
  requireValid(words, {}, {.imports = ModuleView(words).imports()});
  return compiled(Program::unbuilt(words));
}

Program theirs(const char* source) {
  return compiled(Program(clCreateProgramWithSource(Device::current().context(), 1, &source, nullptr, nullptr)));
}

Program link(const Program& first, const Program& second) {
  const std::array inputs{first.handle(), second.handle()};
  cl_int status = CL_SUCCESS;
  cl_program linked =
      clLinkProgram(Device::current().context(), 0, nullptr, "", 2, inputs.data(), nullptr, nullptr, &status);
  check(status, "clLinkProgram");
  return Program(linked);
}

std::vector<int> resultOf(const Program& program, const char* kernel) {
  std::vector<int> out(2);
  program.run(kernel, {}, {buffer(out)});
  return out;
}

TEST(LinkValues, AnArrayLinksWithTheRuntimesOwnCompilationBothWays) {
  if (Device::current().isPocl()) GTEST_SKIP() << "PoCL crashes when it links source with any SPIR-V";
  const char* library = R"(
    constant int table[4] = {5, 6, 7, 8};
    typedef struct { int a; float b; } Pair;
    int first(const Pair* pair) { return pair->a + 1; }
    void put(global int* out, int i, int value) { out[i] = value; })";
  const char* user = R"(
    extern constant int table[4];
    typedef struct { int a; float b; } Pair;
    int first(const Pair* pair);
    void put(global int* out, int i, int value);
    kernel void k(global int* out) {
      Pair pair = {40, 1};
      put(out, 0, table[out[0] + 2]);
      put(out, 1, first(&pair));
    })";
  EXPECT_THAT(resultOf(link(ours(user), theirs(library)), "k"), ElementsAre(7, 41));
  EXPECT_THAT(resultOf(link(theirs(user), ours(library)), "k"), ElementsAre(7, 41));
}

TEST(LinkValues, AnExportedKernelIsBothCalledAndEnqueued) {
  for (const int version : {19, kOwnClang}) {
    const Program program = link(ours("kernel void inner(global int* out) { out[0] = 3; }", version),
                                 ours("kernel void inner(global int*);\n"
                                      "kernel void outer(global int* out) { inner(out); out[1] = out[0] + 1; }",
                                      version));
    EXPECT_THAT(resultOf(program, "inner"), ElementsAre(3, 0)) << version;
    EXPECT_THAT(resultOf(program, "outer"), ElementsAre(3, 4)) << version;
  }
}

TEST(LinkValues, StaticFunctionsOfOneNameStayApart) {
  const Program program =
      link(ours("static __attribute__((noinline)) int own(int x) { return x + 1; }\n"
                "int other(int x) { return own(x); }"),
           ours("static __attribute__((noinline)) int own(int x) { return x + 20; }\n"
                "int other(int); kernel void k(global int* out) { out[0] = own(out[0]); out[1] = other(out[1]); }"));
  EXPECT_THAT(resultOf(program, "k"), ElementsAre(20, 1));
}

TEST(NameValues, AKernelIsAlsoCalled) {
  for (const int version : {14, kOwnClang}) {
    const Program program =
        Program::fromSpirv(translateSource("kernel void inner(global int* out) { out[0] = 3; }\n"
                                           "kernel void outer(global int* out) { inner(out); out[1] = out[0] + 1; }",
                                           {.version = version, .flags = "-cl-std=CL1.2 -O0"}));
    EXPECT_THAT(resultOf(program, "inner"), ElementsAre(3, 0)) << version;
    EXPECT_THAT(resultOf(program, "outer"), ElementsAre(3, 4)) << version;
  }
}

// A driver turns instructions back into calls by name, and its optimiser knows the names of C's library.
TEST(NameValues, TheProgramsFunctionsAreNotTakenForTheDrivers) {
  const Program program = Program::fromSpirv(translateIr(R"(
    define spir_func i32 @_Z3maxii(i32 %a, i32 %b) noinline { ret i32 100 }
    define spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %a, i32 %b) noinline { ret i32 200 }
    define spir_func float @floorf(float %a) noinline { ret float 400.0 }
    define spir_func i32 @abs(i32 %a) noinline { ret i32 800 }
    define spir_kernel void @k(ptr addrspace(1) %out) {
      %zero = load i32, ptr addrspace(1) %out
      %builtin = call i32 @llvm.smax.i32(i32 %zero, i32 5)
      store i32 %builtin, ptr addrspace(1) %out
      %a = call spir_func i32 @_Z3maxii(i32 %zero, i32 1)
      %b = call spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %zero, i32 1)
      %real = call spir_func float @floorf(float 1.5)
      %c = fptosi float %real to i32
      %d = call spir_func i32 @abs(i32 %zero)
      %ab = add i32 %a, %b
      %cd = add i32 %c, %d
      %own = add i32 %ab, %cd
      %next = getelementptr i32, ptr addrspace(1) %out, i32 1
      store i32 %own, ptr addrspace(1) %next
      ret void
    })"));
  EXPECT_THAT(resultOf(program, "k"), ElementsAre(5, 1500));
}

}  // namespace
}  // namespace ocl2spv::test
