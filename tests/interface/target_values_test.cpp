// The forms that a program takes for a target that lacks something.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

Options forThisDevice() { return {.target = {.device = currentProfile()}}; }

TEST(TargetValues, GlobalConstantsAreReadFromConstantMemory) {
  const std::string ir = R"(
    @low = internal addrspace(1) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
    @high = internal addrspace(1) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
    define internal spir_func ptr addrspace(4) @at(ptr addrspace(4) %table, i32 %i) noinline {
      %slot = alloca ptr addrspace(4)
      store ptr addrspace(4) %table, ptr %slot
      %again = load ptr addrspace(4), ptr %slot
      %place = getelementptr i32, ptr addrspace(4) %again, i32 %i
      ret ptr addrspace(4) %place
    }
    define spir_kernel void @k(ptr addrspace(1) %out, i32 %i) {
    entry:
      %odd = trunc i32 %i to i1
      %table = select i1 %odd, ptr addrspace(1) @high, ptr addrspace(1) @low
      %generic = addrspacecast ptr addrspace(1) %table to ptr addrspace(4)
      %start = call spir_func ptr addrspace(4) @at(ptr addrspace(4) %generic, i32 %i)
      %end = call spir_func ptr addrspace(4) @at(ptr addrspace(4) %generic, i32 4)
      br label %loop
    loop:
      %p = phi ptr addrspace(4) [%start, %entry], [%next, %loop]
      %sum = phi i32 [0, %entry], [%total, %loop]
      %v = load i32, ptr addrspace(4) %p
      %total = add i32 %sum, %v
      %next = getelementptr i32, ptr addrspace(4) %p, i32 1
      %done = icmp eq ptr addrspace(4) %next, %end
      br i1 %done, label %exit, label %loop
    exit:
      call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @high, i64 4), i64 8, i1 false)
      store i32 %total, ptr addrspace(1) %out
      ret void
    })";
  const Program program = Program::fromSpirv(translateIr(ir, {.target = {.environment = Environment::OpenCL12}}));
  std::vector<int> out(2);
  program.run("k", {}, {buffer(out), scalar(1)});
  EXPECT_THAT(out, ElementsAre(90, 30));
  program.run("k", {}, {buffer(out), scalar(2)});
  EXPECT_THAT(out, ElementsAre(7, 30));
}

void expectDotProducts(const std::string& part) {
  const std::string source = R"(
    #define BUILTIN __attribute__((overloadable))
    BUILTIN int __spirv_SDot(char4, char4);
    BUILTIN int __spirv_SUDot(short3, ushort3);
    BUILTIN int __spirv_SDotAccSat(uint, uint, int, int);
    BUILTIN int dot(uchar4, char4);
    kernel void k(global int* out, char4 a, char4 b) {
      out[0] = __spirv_SDot(a, b);
      out[1] = dot(as_uchar4(a), b);
      out[2] = __spirv_SUDot(convert_short3(a.xyz), (ushort3)(1, 2, 60000));
      out[3] = __spirv_SDotAccSat(as_uint(a), as_uint(b), INT_MIN + 5, 0);
    })";
  Options options = forThisDevice();
  std::vector<std::string>& features = options.target.device->features;
  std::erase_if(features, [](const std::string& name) { return name.find("dot_product") != std::string::npos; });
  features.push_back("__opencl_c_integer_dot_product_input_" + part);
  const Words words = translateSource(source, {.version = 14, .flags = "-cl-std=CL1.2"}, options);
  EXPECT_FALSE(ModuleView(words).has(spv::Capability::DotProductInputAll));
  std::vector<int> out(4);
  Program::fromSpirv(words).run("k", {},
                                {buffer(out), scalar(cl_char4{{-1, 2, -3, 4}}), scalar(cl_char4{{5, -6, 7, 1}})});
  EXPECT_THAT(out, ElementsAre(-5 - 12 - 21 + 4, (255 * 5) - 12 + (253 * 7) + 4, -1 + 4 - 180000,
                               std::numeric_limits<int>::min()));
}

TEST(TargetValues, DotProductsInTheFormThatTheDeviceHas) {
  SKIP_WITHOUT("cl_khr_integer_dot_product");
  expectDotProducts("4x8bit_packed");
  expectDotProducts("4x8bit");
}

TEST(TargetValues, WideMaximumWithoutTheExtendedAtomics) {
  SKIP_WITHOUT("cl_khr_int64_base_atomics");
  Options options = forThisDevice();
  std::erase(options.target.device->extensions, "cl_khr_int64_extended_atomics");
  const Words words = translateIr(R"(
    declare spir_func i64 @_Z13get_global_idj(i32)
    define spir_kernel void @k(ptr addrspace(1) %out) {
      %id = call spir_func i64 @_Z13get_global_idj(i32 0)
      %v = shl i64 %id, 32
      atomicrmw umax ptr addrspace(1) %out, i64 %v monotonic
      ret void
    })",
                                  options);
  std::vector<std::uint64_t> out(1);
  Program::fromSpirv(words).run("k", {.global = {256}}, {buffer(out)});
  EXPECT_EQ(out[0], std::uint64_t{255} << 32);
}

TEST(TargetValues, DefaultDebugInformationRunsOnTheDevice) {
  const std::string source =
      "static void twice(int* p) { *p *= 2; }\n"
      "kernel void k(global int* out) { int x = *out; twice(&x); *out = x; }";
  for (const Options& options : {forThisDevice(), Options{.target = {.environment = Environment::OpenCL30}}}) {
    const Result result = tryTranslate(compile(source, {.flags = "-cl-std=CL1.2 -O0 -g"}), options);
    EXPECT_GT(ModuleView(result.words).count(spv::Op::OpLine), 0U);
    std::vector out{21};
    Program::fromSpirv(result.words).run("k", {}, {buffer(out)});
    EXPECT_EQ(out[0], 42);
  }
}

}  // namespace
}  // namespace ocl2spv::test
