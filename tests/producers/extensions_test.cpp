// An extension is used where the target allows it. Otherwise a hint is dropped, and the rest is refused.
#include <gmock/gmock.h>

#include <bit>
#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Options kCoreOnly{.target = {.spirvExtensions = {.others = false}}};

/// The operands after the decoration's number.
std::vector<Words> decorationsNumbered(const ModuleView& module, std::uint32_t number) {
  std::vector<Words> found;
  for (const Instruction& decoration : module.all(spv::Op::OpDecorate)) {
    if (decoration[1] == number) found.emplace_back(decoration.operands.begin() + 2, decoration.operands.end());
  }
  return found;
}

TEST(Sycl, TheStatedLanguageIsKept) {
  const ModuleView module(translateIr(kernel("", "!spirv.Source = !{!0}\n!0 = !{i32 4, i32 100000}")));
  EXPECT_THAT(module.only(spv::Op::OpSource).operands, ElementsAre(4, 100000));
}

TEST(Sycl, OptnoneTakesEitherExtension) {
  const std::string ir = "define spir_kernel void @k() noinline optnone { ret void }";
  for (const std::string extension : {"SPV_INTEL_optnone", "SPV_EXT_optnone"}) {
    const ModuleView module(translateIr(ir, granting({extension}, kCoreOnly)));
    EXPECT_EQ(module.only(spv::Op::OpFunction)[0], 0x10002);
    EXPECT_THAT(module.extensions(), ElementsAre(extension));
  }
  EXPECT_EQ(ModuleView(translateIr(ir)).only(spv::Op::OpFunction)[0], 2);
}

TEST(Sycl, HostAccessTakesTheFormThatTheTargetHas) {
  const auto variableWith = [](const std::string& decoration) {
    return kernel("store i32 1, ptr addrspace(1) @v",
                  "@v = addrspace(1) global i32 0, !spirv.Decorations !0\n!0 = !{!1, !2}\n"
                  "!1 = !{" +
                      decoration + ", !\"v\"}\n!2 = !{i32 6148, i32 0}");
  };
  for (const std::string written : {"i32 6147, i32 1", "i32 6188, i32 2"}) {  // Both say Write.
    EXPECT_THAT(decorationsNumbered(ModuleView(translateIr(variableWith(written))), 6188), ElementsAre(Words{2, 'v'}));
    const Result draft =
        tryTranslate(variableWith(written), granting({"SPV_INTEL_global_variable_decorations"}, kCoreOnly));
    EXPECT_THAT(decorationsNumbered(ModuleView(draft.words), 6147), ElementsAre(Words{1, 'v'}));
    EXPECT_THAT(buildLog(tryTranslate(variableWith(written), kCoreOnly).diagnostics),
                HasSubstr("warning: the host cannot reach the variable v"));
  }
}

TEST(Sycl, CacheControlsAreHints) {
  const std::string ir =
      kernel(R"(
      %at = getelementptr i32, ptr addrspace(1) %in, i32 1, !spirv.Decorations !0
      %value = load i32, ptr addrspace(1) %at
      store i32 %value, ptr addrspace(1) %out, !spirv.DecorationCacheControlINTEL !2)",
             "!0 = !{!1}\n!1 = !{i32 6442, i32 0, i32 2}\n!2 = !{!3}\n!3 = !{i32 6443, i32 1, i32 3, i32 1}");
  EXPECT_THAT(ModuleView(translateIr(ir)).extensions(), IsEmpty());
  const ModuleView module(translateIr(ir, granting({"SPV_INTEL_cache_controls"})));
  EXPECT_THAT(decorationsNumbered(module, 6442), ElementsAre(Words{0, 2}));
  EXPECT_THAT(decorationsNumbered(module, 6443), ElementsAre(Words{1, 3}));
}

TEST(Sycl, AnErrorBelowOpenClsNeedsItsExtension) {
  const auto sineWithin = [](const std::string& error) {
    return kernel("%x = input float 0\n%y = call float @llvm.fpbuiltin.sin.f32(float %x) \"fpbuiltin-max-error\"=\"" +
                      error + "\"\nkeep float %y",
                  "declare float @llvm.fpbuiltin.sin.f32(float)");
  };
  EXPECT_THAT(ModuleView(translateIr(sineWithin("4.0"))).extensions(), IsEmpty());
  EXPECT_THAT(decorationsNumbered(ModuleView(translateIr(sineWithin("1.0"))), 6170),
              ElementsAre(Words{std::bit_cast<std::uint32_t>(1.0F)}));
  expectRefusal(sineWithin("1.0"), Code::TargetLacksFeature, {"SPV_INTEL_fp_max_error"}, kCoreOnly);
}

std::string kernelWithModes(const std::string& first, const std::string& second) {
  return kernel("", "!spirv.ExecutionMode = !{!0, !1}\n!0 = !{ptr @k, " + first + "}\n!1 = !{ptr @k, " + second + "}");
}

TEST(FloatControls, EachWidthHasItsModes) {
  const std::string ir = kernelWithModes("i32 4459, i32 32", "i32 4460, i32 16");
  const ModuleView module(translateIr(ir));
  ASSERT_EQ(module.count(spv::Op::OpExecutionMode), 2);
  EXPECT_THAT(module.all(spv::Op::OpExecutionMode)[0].operands, ElementsAre(testing::_, 4460, 16));
  EXPECT_THAT(module.all(spv::Op::OpExecutionMode)[1].operands, ElementsAre(testing::_, 4459, 32));
  EXPECT_THAT(module.extensions(), ElementsAre("SPV_KHR_float_controls"));
  EXPECT_EQ(ModuleView(translateIr(ir, kCoreOnly)).version(), 0x10400);
  expectRefusal(ir, Code::TargetLacksFeature, {"SPV_KHR_float_controls", "DenormFlushToZero"},
                {.target = {.environment = Environment::OpenCL20}});
  expectRefusal(kernelWithModes("i32 4462, i32 32", "i32 4463, i32 32"), Code::InvalidIr, {"contradicts"});
}

TEST(FloatControls, WhatOpenClPromisesNeedsNoExtension) {
  const ModuleView module(translateIr(kernelWithModes("i32 4462, i32 32", "i32 4461, i32 32"),
                                      {.target = {.environment = Environment::OpenCL12}}));
  EXPECT_EQ(module.count(spv::Op::OpExecutionMode), 0);
}

TEST(Allocas, WhatMustGrowTheStackNeedsItsExtension) {
  const std::string sized = kernel("%n = input i32 0\n%p = alloca i32, i32 %n\nstore volatile i32 1, ptr %p");
  const std::string chained = kernel(R"(
      br label %loop
      loop:
      %previous = phi ptr [null, %entry], [%link, %loop]
      %link = alloca ptr
      store volatile ptr %previous, ptr %link
      %again = load volatile i1, ptr addrspace(1) %in
      br i1 %again, label %loop, label %done
      done:)");
  const auto loop = [](const std::string& body) {
    return kernel(R"(
        %kept = alloca ptr
        br label %loop
        loop:
        %cell = alloca i32
        )" + body + R"(
        %again = load volatile i1, ptr addrspace(1) %in
        br i1 %again, label %loop, label %done
        done:)",
                  "declare spir_func void @_Z13__spirv_StorePPiS_(ptr, ptr)");
  };
  const std::string revived = loop(
      "call void @llvm.lifetime.end.p0(ptr %cell)\ncall void @llvm.lifetime.start.p0(ptr %cell)\n"
      "store volatile ptr %cell, ptr %kept");
  const std::string handedOn = loop("call spir_func void @_Z13__spirv_StorePPiS_(ptr %kept, ptr %cell)");
  for (const std::string& ir : {sized, chained, revived, handedOn}) {
    EXPECT_EQ(ModuleView(translateIr(ir)).count(spv::Op::OpVariableLengthArrayINTEL), 1);
    expectRefusal(ir, Code::TargetLacksFeature, {"kernel k", "SPV_INTEL_variable_length_array", "an alloca whose"},
                  kCoreOnly);
  }
}

TEST(BfloatType, IsNativeOnlyWhereGranted) {
  const std::string ir = kernel(
      "%a = input <2 x bfloat> 0\n%b = fmul <2 x bfloat> %a, <bfloat 0xR3FC0, bfloat 0xR4000>\nkeep <2 x bfloat> %b");
  EXPECT_THAT(ModuleView(translateIr(ir)).extensions(), IsEmpty());
  const ModuleView module(translateIr(ir, granting({"SPV_KHR_bfloat16"})));
  EXPECT_THAT(module.all(spv::Op::OpTypeFloat),
              testing::Contains(testing::Field(&Instruction::operands, Words{16, 0})));
  EXPECT_FALSE(module.has(spv::Capability::Float16));
}

TEST(Hip, ACounterIsAClockOrZero) {
  const std::string ir = compileHip("KERNEL void k(long* out) { *out = __builtin_readcyclecounter(); }");
  EXPECT_EQ(ModuleView(translateIr(ir)).count(spv::Op::OpReadClockKHR), 1);
  const Result result = tryTranslate(ir, kCoreOnly);
  EXPECT_TRUE(result.ok());
  EXPECT_THAT(buildLog(result.diagnostics), HasSubstr("kernel k calls llvm.readcyclecounter, which always gives 0"));
}

TEST(Messages, NameLambdasConstructorsAndKernelsReadably) {
  const auto refusalIn = [](const std::string& kind, const std::string& symbol) {
    const std::string ir = "declare spir_func void @__spirv_Nothing()\ndefine " + kind + " void @" + symbol +
                           "() { call spir_func void @__spirv_Nothing() ret void }";
    return expectRefusal(ir, Code::UnsupportedBuiltin, {"ocl2spv does not implement the builtin __spirv_Nothing"})
        .message;
  };
  EXPECT_THAT(refusalIn("spir_func", "_ZZ4mainENKUlvE_clEv"), HasSubstr("function main::{lambda}::operator() calls"));
  EXPECT_THAT(refusalIn("spir_func", "_ZN4sycl3vecIfLi4EEC2Ev"), HasSubstr("function sycl::vec::vec calls"));
  EXPECT_THAT(refusalIn("spir_func", "_ZN5ShapeD2Ev"), HasSubstr("function Shape::~Shape calls"));
  EXPECT_THAT(refusalIn("spir_func", "_ZNK4halfcvfEv"), HasSubstr("function half::operator float calls"));
  EXPECT_THAT(refusalIn("spir_kernel", "_ZTSZ4mainE4Fill"), HasSubstr("kernel main::Fill calls"));
}

}  // namespace
}  // namespace ocl2spv::test
