// What a host learns of a module for Vulkan, and what is refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

Options forVulkan(Environment environment = Environment::Vulkan12) {
  return {.target = {.environment = environment}, .reflect = true};
}

VulkanInterface interfaceOf(std::string_view source) {
  const Result result = tryTranslate(compile(source), forVulkan());
  EXPECT_TRUE(result.ok()) << buildLog(result.diagnostics);
  return result.reflection.value_or(Reflection{}).vulkan.value_or(VulkanInterface{});
}

TEST(VulkanForm, EachEnvironmentHasItsVersion) {
  const std::string bitcode = compile("kernel void k(global int* p) { *p = 1; }");
  EXPECT_EQ(ModuleView(translateIr(bitcode, forVulkan())).version(), 0x10500);
  EXPECT_EQ(ModuleView(translateIr(bitcode, forVulkan(Environment::Vulkan13))).version(), 0x10600);
}

TEST(VulkanForm, ReflectionPlacesEachArgument) {
  const VulkanInterface interface = interfaceOf(R"(
      kernel void k(global float4* out, short n, local float* scratch, read_only image2d_t image, sampler_t sampler) {
        scratch[n] = 1;
        *out = read_imagef(image, sampler, (int2)n) + scratch[0];
      })");
  ASSERT_EQ(interface.kernels.size(), 1);
  const std::vector<VulkanArgument>& arguments = interface.kernels[0].arguments;
  ASSERT_EQ(arguments.size(), 5);
  EXPECT_EQ(arguments[0].placement, Placement::PushConstant);
  EXPECT_EQ(arguments[0].size, 8);
  EXPECT_EQ(arguments[1].offset, arguments[0].offset + 8);
  EXPECT_EQ(arguments[1].size, 2);
  EXPECT_EQ(arguments[2].placement, Placement::LocalSize);
  EXPECT_THAT(interface.workGroupSizeIds, testing::Not(testing::Contains(arguments[2].specializationId)));
  EXPECT_EQ(arguments[3].placement, Placement::SampledImage);
  EXPECT_EQ(arguments[4].placement, Placement::Sampler);
  EXPECT_NE(arguments[3].binding, arguments[4].binding);
}

TEST(VulkanForm, ReflectionHasTheDataAndTheFormats) {
  const VulkanInterface interface = interfaceOf(R"(
      global uchar bytes[4] = {1, 2, 3, 4};
      kernel void k(int i) { printf("%d %ld", bytes[i]++, 5L); })");
  EXPECT_THAT(interface.data, testing::ElementsAre(1, 2, 3, 4));
  EXPECT_TRUE(interface.writesData);
  ASSERT_EQ(interface.printfStrings.size(), 1);
  EXPECT_EQ(interface.printfStrings[0].text, "%d %ld");
  EXPECT_THAT(interface.printfStrings[0].argumentSizes, testing::ElementsAre(4, 8));
}

TEST(VulkanForm, ReflectionSaysWhichKernelsPrint) {
  const Result result = tryTranslate(compile(R"(
      __attribute__((noinline)) void say(int n) { printf("%d", n); }
      kernel void loud(int n) { say(n); }
      kernel void quiet(global int* p) { *p = 1; })"),
                                     forVulkan());
  EXPECT_THAT(
      result.reflection.value_or(Reflection{}).kernels,
      testing::ElementsAre(testing::Field(&Kernel::usesPrintf, true), testing::Field(&Kernel::usesPrintf, false)));
}

TEST(VulkanForm, ReflectionHasTheSubGroupSizeInEitherSpelling) {
  const Result result = tryTranslate(R"(
      target triple = "spir64"
      define spir_kernel void @attached() !intel_reqd_sub_group_size !0 { ret void }
      define spir_kernel void @requested() { ret void }
      define spir_kernel void @any() { ret void }
      !spirv.ExecutionMode = !{!1}
      !0 = !{i32 8}
      !1 = !{ptr @requested, i32 35, i32 16})",
                                     forVulkan());
  const auto hasSize = [](std::uint32_t size) { return testing::Field(&Kernel::requiredSubGroupSize, size); };
  EXPECT_THAT(result.reflection.value_or(Reflection{}).kernels,
              testing::ElementsAre(hasSize(8), hasSize(16), hasSize(0)));
}

TEST(VulkanForm, ReflectionHasWhatEachKernelNeeds) {
  const Result result = tryTranslate(compile(R"(
      __attribute__((noinline)) void fill(int* p, int n) { for (int i = 0; i < n; ++i) p[i] = i * n; }
      kernel void array(global int* p) { int own[1000]; fill(own, p[0]); p[0] = own[p[1]]; }
      kernel void image(global float4* p, image2d_t image) { *p = read_imagef(image, (int2)0); }
      kernel void sum(global int* p) { p[1] = sub_group_reduce_add(p[0]) + sub_group_any(p[2]); })"),
                                     forVulkan());
  const std::vector<Kernel> kernels = result.reflection.value_or(Reflection{}).kernels;
  ASSERT_EQ(kernels.size(), 3);
  EXPECT_THAT(kernels[0].privateMemoryBytes, testing::AllOf(testing::Ge(4000), testing::Lt(4100)));
  EXPECT_EQ(kernels[0].localMemoryBytes, 0);
  EXPECT_LT(kernels[1].privateMemoryBytes, 100);
  EXPECT_THAT(kernels[1].openClFeatures, testing::ElementsAre("__opencl_c_images"));
  EXPECT_THAT(kernels[2].openClFeatures, testing::ElementsAre("cl_khr_subgroups"));
}

TEST(VulkanForm, AnAsyncCopyIsOfTheWholeGroup) {
  for (const std::string call :
       {"__spirv_GroupAsyncCopy(3, to, from, 8ul, 1ul, 0)", "__spirv_GroupWaitEvents(3, 1, &e)"}) {
    expectRefusal(compile(R"(
        __attribute__((overloadable)) event_t __spirv_GroupAsyncCopy(int, local int*, global int*, ulong, ulong, event_t);
        __attribute__((overloadable)) void __spirv_GroupWaitEvents(int, int, event_t*);
        kernel void k(local int* to, global int* from) { event_t e = 0; )" +
                          call + "; }"),
                  Code::UnsupportedConstruct, {"the scope Workgroup"}, forVulkan());
  }
}

TEST(VulkanForm, PrintfLosesNoArgument) {
  for (const std::string conversion : {"%*d", "%.*d", "%b"}) {
    expectRefusal(compile("kernel void k(int a, int b) { printf(\"" + conversion + "\", a, b); }", {.flags = "-w"}),
                  Code::UnsupportedConstruct, {conversion}, forVulkan());
  }
  const VulkanInterface interface =
      interfaceOf(R"(kernel void k(int a, long2 b) { printf("%-5d%% * %v2ld 100%!", a, b); })");
  ASSERT_EQ(interface.printfStrings.size(), 1);
  EXPECT_THAT(interface.printfStrings[0].argumentSizes, testing::ElementsAre(4, 16));
}

TEST(VulkanForm, WhatVulkanLacksIsRefusedByName) {
  const auto expectLack = [](std::string_view source, const std::string& part, const Clang& clang = {}) {
    expectRefusal(compile(source, clang), Code::TargetLacksFeature, {part}, forVulkan());
  };
  expectLack("kernel void k(write_only pipe int p, int n) { write_pipe(p, &n); }", "pipes");
  expectLack("kernel void k(global int* p) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *p = 1; }); }",
             "enqueue");
  expectLack("kernel void k(void) { release_event(create_user_event()); }", "enqueue", {.flags = "-O0"});
  expectLack("kernel void k(global int* p) { *p = 1; }", "64", {.triple = "spir"});
  Options library = forVulkan();
  library.library = true;
  expectRefusal(compile("int f(void) { return 1; }"), Code::TargetLacksFeature, {"linkage"}, library);
}

TEST(VulkanForm, ASamplerFromMemoryIsNotTakenForAnother) {
  expectRefusal(compile(R"(
      constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
      kernel void k(global float4* p, image2d_t image, sampler_t given, int n) {
        *p = read_imagef(image, n ? edge : given, (int2)9);
      })"),
                Code::UnsupportedConstruct, {"a sampler in memory"}, forVulkan());
}

TEST(VulkanForm, DataHasALimit) {
  expectRefusal(compile("global char many[1 << 30]; kernel void k(int i) { many[i] = 1; }"), Code::LimitExceeded,
                {"16777216 bytes"}, forVulkan());
}

}  // namespace
}  // namespace ocl2spv::test
