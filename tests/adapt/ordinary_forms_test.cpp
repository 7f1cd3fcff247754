// Everyday programs whose translation depends on the target, or may not grow too fast.
#include <gmock/gmock.h>
#include <ocl2spv/validate.hpp>

#include <string>

#include "../library/costly_inputs.h"
#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::IsEmpty;

TEST(OrdinaryForms, AKernelHasAsManyParametersAsItsDeviceHasRoomFor) {
  const std::string ir = "define spir_kernel void @k(" + repeated("i32 %p#, ", 299) + "i32 %last) { ret void }";
  const auto withRoom = [](std::uint64_t bytes) {
    return Options{.target = {.device = DeviceProfile{.features = {"__opencl_c_int64"}, .maxParameterBytes = bytes}}};
  };
  expectRefusal(ir, Code::LimitExceeded, {"255"});
  expectRefusal(ir, Code::LimitExceeded, {"1200 bytes", "1199"}, withRoom(1199));
  const Result result = tryTranslate(ir, withRoom(1200));
  ASSERT_TRUE(result.ok()) << buildLog(result.diagnostics);
  EXPECT_THAT(validate(result.words, withRoom(1200).target), IsEmpty());
  EXPECT_THAT(validate(result.words), testing::Not(IsEmpty()));
}

TEST(OrdinaryForms, AFloatIsPrintedWithoutDouble) {
  const std::string ir = compile(R"(kernel void k(global float* p) { 
                   printf("%f %f %f\n", *p, (float)(as_int(*p) & 255), (float)((as_int(*p) & 255) + 1)); })",
                                 {.flags = "-cl-std=CL1.2"});
  const Options options{.target = {.device = DeviceProfile{.features = {"__opencl_c_int64"}}}};
  EXPECT_TRUE(ModuleView(translateIr(ir)).has(spv::Capability::Float64));
  EXPECT_FALSE(ModuleView(translateIr(ir, options)).has(spv::Capability::Float64));
}

TEST(OrdinaryForms, AHelperMayPrintAStringOfItsCallersStruct) {
  const Result result = tryTranslate(compile(R"(
      typedef struct { constant char* name; } Item;
      __attribute__((noinline)) void show(Item* item) { printf("%s;", item->name); }
      kernel void k(global int* v) { Item items[2] = {{v[0] ? "a" : "b"}, {v[1] ? "c" : "d"}}; show(items + v[2]); })",
                                             {.flags = "-cl-std=CL1.2"}));
  EXPECT_EQ(buildLog(result.diagnostics), "");
}

TEST(OrdinaryForms, CorrectRoundingIsStatedWhereAnExtensionCanSayIt) {
  const std::string ir = compile("kernel void k(global float* p) { p[0] = sqrt(p[1]) / p[2]; }");
  const Options options{.correctlyRoundedDivideSqrt = true};
  EXPECT_THAT(ModuleView(translateIr(ir, options)).extensions(), IsEmpty());
  const ModuleView module(tryTranslate(ir, granting({"SPV_INTEL_rounded_divide_sqrt"}, options)).words);
  EXPECT_THAT(module.extensions(), testing::ElementsAre("SPV_INTEL_rounded_divide_sqrt"));
  for (const spv::Op op : {spv::Op::OpFDiv, spv::Op::OpExtInst})
    EXPECT_EQ(module.decoration(module.only(op).result, spv::Decoration::FPRoundingMode), Words{0});
}

TEST(OrdinaryForms, AHelpersRoundingModeMustBeItsKernelsToo) {
  const std::string ir = R"(
      define internal float @sum(float %x) { %y = fadd float %x, 1.0  ret float %y }
      define spir_kernel void @k(float %x) { call float @sum(float %x)  ret void }
      !0 = !{ptr @sum, i32 4463, i32 32}
      !1 = !{ptr @k, i32 4463, i32 32}
      !spirv.ExecutionMode = )";
  expectRefusal(ir + "!{!0}", Code::UnsupportedConstruct, {"sum", "RoundingModeRTZ", "k is no kernel with that mode"});
  EXPECT_TRUE(ModuleView(translateIr(ir + "!{!0, !1}")).has(spv::Capability::RoundingModeRTZ));
}

TEST(OrdinaryForms, ThousandsOfNestedIrreducibleLoopsFitTheBudget) {
  const std::string states = repeated(
      "s~: %c~ = load volatile i1, ptr addrspace(1) %p  br i1 %c~, label %s#, label %t~\n"
      "t#: br label %s~\n",
      3000);
  const std::string ir = kernelAfter("",
                                     "%c = load i1, ptr addrspace(1) %p  br i1 %c, label %s0, label %s3000\n"
                                     "s0: br label %t0\n" +
                                         states + "t3000: ");
  EXPECT_EQ(buildLog(tryTranslate(ir).diagnostics), "");
  expectRefusal(ir, Code::LimitExceeded, {"a loop with several entries"},
                {.budgetBase = 1000, .budgetPerInputByte = 0});
}

TEST(OrdinaryForms, SlotsAndCallbacksOfOneTypeDoNotMultiply) {
  const auto wordsFor = [](int count) {
    const std::string source = "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\nstruct Thing {" +
                               repeated("virtual int get#() { return #; }", count) + "};" +
                               repeated("static int back#(Thing*) { return -#; }", count) +
                               "kernel void k(global int* p) { Thing thing, *it = &thing; int (*back)(Thing*) = 0;" +
                               repeated("if (*p == #) back = back#; *p += it->get#();", count) + "*p = back(it); }";
    return tryTranslate(compile(source, {.flags = "-cl-std=clc++2021 -O0"})).words.size();
  };
  const std::size_t small = wordsFor(30);
  ASSERT_GT(small, 0);
  EXPECT_THAT(wordsFor(120), testing::AllOf(testing::Gt(small), testing::Lt(5 * small)));
}

}  // namespace
}  // namespace ocl2spv::test
