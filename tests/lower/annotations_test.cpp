// What drivers read besides the instructions: modes, hints, names and linkage.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;
using spv::Decoration;
using spv::ExecutionMode;
using testing::Contains;
using testing::ElementsAre;
using testing::Optional;

const Options kSpirv14{.target = {.maxSpirvVersion = SpirvVersion{1, 4}}};

Instruction entryPoint(const ModuleView& module, const std::string& name) {
  for (const Instruction& entry : module.all(OpEntryPoint)) {
    if (entry.string(2) == name) return entry;
  }
  throw std::runtime_error("no entry point " + name);
}

std::optional<Words> modeOf(const ModuleView& module, const std::string& kernel, ExecutionMode mode) {
  for (const Instruction& line : module.all(OpExecutionMode)) {
    if (line[0] == entryPoint(module, kernel)[1] && line[1] == static_cast<unsigned>(mode)) {
      return Words(line.operands.begin() + 2, line.operands.end());
    }
  }
  return std::nullopt;
}

std::vector<std::string> stringsOf(const ModuleView& module, spv::Op op, std::size_t operand) {
  std::vector<std::string> texts;
  for (const Instruction& line : module.all(op)) texts.push_back(line.string(operand));
  return texts;
}

TEST(Annotations, KernelAttributesBecomeModes) {
  const ModuleView module(translateSource(R"(
      __attribute__((reqd_work_group_size(8, 4, 2), vec_type_hint(float4), intel_reqd_sub_group_size(16)))
      kernel void k() {}
      __attribute__((work_group_size_hint(16, 1, 1))) kernel void hinted() {})"));
  EXPECT_THAT(modeOf(module, "k", ExecutionMode::LocalSize), Optional(Words{8, 4, 2}));
  EXPECT_THAT(modeOf(module, "hinted", ExecutionMode::LocalSizeHint), Optional(Words{16, 1, 1}));
  EXPECT_THAT(modeOf(module, "k", ExecutionMode::VecTypeHint), Optional(Words{0x40005}));
  EXPECT_THAT(modeOf(module, "k", ExecutionMode::SubgroupSize), Optional(Words{16}));
  EXPECT_THAT(module.only(OpSource).operands, ElementsAre(3, 200000));
}

TEST(Annotations, ContractionFollowsTheSourceKernelByKernel) {
  for (const char* level : {"-O0", "-O2"}) {
    const ModuleView module(translateSource(R"(
        __attribute__((noinline)) float product(float a, float b) { return a * b; }
        kernel void fused(global float* p) { p[0] = p[1] * p[2] + p[3]; }
        kernel void unrelated(global float* p) { p[0] = (p[1] * p[2]) / (p[3] + p[4]); }
        kernel void statements(global float* p) { float t = p[1] * p[2]; p[0] = t + p[3]; }
        kernel void throughCall(global float* p) { p[0] = product(p[1], p[2]) + p[3]; }
        kernel void reduced(global float* p) { p[0] = work_group_reduce_add(p[1] * p[2]); }
        #pragma OPENCL FP_CONTRACT OFF
        kernel void off(global float* p) { p[0] = p[1] * p[2] + p[3]; })",
                                            {.flags = level}));
    for (const char* kernel : {"fused", "unrelated"}) {
      EXPECT_FALSE(modeOf(module, kernel, ExecutionMode::ContractionOff)) << kernel << level;
    }
    for (const char* kernel : {"statements", "throughCall", "reduced", "off"}) {
      EXPECT_TRUE(modeOf(module, kernel, ExecutionMode::ContractionOff)) << kernel << level;
    }
  }
}

TEST(Annotations, FastMathFlagsAreNeverAdded) {
  const ModuleView module(translateIr(R"(
      define float @f(float %x) {
        %a = fadd nnan nsz float %x, %x
        %b = fmul fast float %a, %x
        %c = fdiv reassoc contract float %b, %x
        %d = fsub ninf arcp float %c, %x
        ret float %d
      })"));
  const auto flags = [&](spv::Op op) { return module.decoration(module.only(op).result, Decoration::FPFastMathMode); };
  EXPECT_THAT(flags(OpFAdd), Optional(Words{0x5}));
  EXPECT_THAT(flags(OpFMul), Optional(Words{0x1f}));
  EXPECT_FALSE(flags(OpFDiv));
  EXPECT_THAT(flags(OpFSub), Optional(Words{0xa}));
}

TEST(Annotations, WrapHintsNeverRaiseTheVersion) {
  const std::string ir = "define noundef i32 @f(i32 %x) { %y = add nsw i32 %x, 1 ret i32 %y }";
  const auto isHinted = [](const ModuleView& module) {
    return module.decoration(module.only(OpIAdd).result, Decoration::NoSignedWrap).has_value();
  };
  const ModuleView plain(translateIr(ir));
  EXPECT_EQ(plain.version(), 0x10000U);
  EXPECT_TRUE(plain.extensions().empty());
  EXPECT_FALSE(isHinted(plain));
  EXPECT_TRUE(isHinted(ModuleView(translateIr(ir, kSpirv14))));
  const ModuleView extended(
      translateIr(ir, {.target = {.spirvExtensions = {.allowed = {"SPV_KHR_no_integer_wrap_decoration"}}}}));
  EXPECT_EQ(extended.version(), 0x10000U);
  EXPECT_TRUE(isHinted(extended));
}

TEST(Annotations, UnrollAndInlineControls) {
  const auto control = [](const std::string& pragma, const Options& options) {
    const std::string source =
        "kernel void k(global int* p, int n) {\n" + pragma + "\nfor (int i = 0; i < n; i++) p[i]++; }";
    const Words operands = ModuleView(translateSource(source, {.flags = "-O0"}, options)).only(OpLoopMerge).operands;
    return Words(operands.begin() + 2, operands.end());
  };
  EXPECT_EQ(control("#pragma unroll", {}), Words{1});
  EXPECT_EQ(control("#pragma nounroll", {}), Words{2});
  EXPECT_EQ(control("#pragma unroll 4", {}), Words{1});
  EXPECT_EQ(control("#pragma unroll 4", kSpirv14), (Words{0x100, 4}));

  const auto functions =
      ModuleView(translateIr("define void @a() alwaysinline { ret void } define void @b() noinline { ret void }"))
          .all(OpFunction);
  EXPECT_EQ(functions.at(0)[0], 1U);
  EXPECT_EQ(functions.at(1)[0], 2U);
}

TEST(Annotations, KernelArguments) {
  const ModuleView module(
      translateSource("kernel void k(global float4* restrict out, volatile global const uint* in) { *out = *in; }",
                      {.flags = "-cl-kernel-arg-info"}));
  const auto parameters = module.all(OpFunctionParameter);
  EXPECT_THAT(module.decoration(parameters.at(0).result, Decoration::FuncParamAttr), Optional(Words{4}));
  EXPECT_THAT(module.decoration(parameters.at(0).result, Decoration::Alignment), Optional(Words{16}));
  EXPECT_TRUE(module.decoration(parameters.at(1).result, Decoration::Volatile));
  EXPECT_EQ(module.definition(module.definition(parameters.at(0).type)[1]).op, OpTypeVector);
  EXPECT_THAT(stringsOf(module, OpName, 1), testing::IsSupersetOf({"out", "in"}));
  EXPECT_THAT(stringsOf(module, OpString, 0),
              ElementsAre("kernel_arg_type.k.float4*,uint*,", "kernel_arg_type_qual.k.restrict,const volatile,"));
  const Instruction store = module.only(OpStore);
  EXPECT_THAT(Words(store.operands.begin() + 2, store.operands.end()), ElementsAre(2, 16));
  EXPECT_THAT(module.all(OpLoad), Contains(testing::Field(&Instruction::operands, ElementsAre(testing::_, 3, 4))));
}

TEST(Annotations, FromVersion14AnEntryPointListsWhatItReaches) {
  const ModuleView module(translateIr(R"(
      @inner = addrspace(1) global i32 1
      @outer = addrspace(1) global ptr addrspace(1) @inner
      @other = addrspace(1) global i32 2
      define void @helper() { %p = load ptr addrspace(1), ptr addrspace(1) @outer ret void }
      define spir_kernel void @a(i32 %x) { %y = add nsw i32 %x, 1 %z = udiv i32 1, %y call void @helper() ret void }
      define spir_kernel void @b() { store i32 3, ptr addrspace(1) @other ret void })",
                                      kSpirv14));
  ASSERT_EQ(module.version(), 0x10400U);
  constexpr std::size_t kWordsBeforeInterface = 3;
  EXPECT_EQ(entryPoint(module, "a").operands.size(), kWordsBeforeInterface + 2);
  EXPECT_EQ(entryPoint(module, "b").operands.size(), kWordsBeforeInterface + 1);
}

TEST(Annotations, ALibraryExportsWithThePointeesOfTheMangledName) {
  const ModuleView module(translateIr(R"(
      define void @_Z5scalePU3AS1f(ptr addrspace(1) %p) { call void @hidden() call void @shared() ret void }
      define void @plain(ptr addrspace(1) %p) { ret void }
      define internal void @hidden() { ret void }
      define linkonce_odr void @shared() { ret void })"));
  EXPECT_THAT(module.exports(), ElementsAre("_Z5scalePU3AS1f", "plain"));
  const auto pointee = [&](std::size_t index) {
    return module.definition(module.definition(module.all(OpFunctionParameter).at(index).type)[1]);
  };
  EXPECT_EQ(pointee(0).op, OpTypeFloat);
  EXPECT_THAT(pointee(1).operands, ElementsAre(8, 0));
}

TEST(Annotations, ALibraryImportsAKernelThatItCalls) {
  const ModuleView module(
      translateIr("declare spir_kernel void @other() define void @f() { call spir_func void @other() ret void }", {},
                  {.imports = {"other"}}));
  EXPECT_THAT(module.imports(), ElementsAre("other"));
}

TEST(Annotations, FrontEndsCanAskForDecorationsAndModes) {
  const ModuleView module(translateIr(R"(
      @g = addrspace(1) global i32 0, align 4, !spirv.Decorations !{!{i32 44, i32 64}}
      define spir_kernel void @k(ptr addrspace(1) %p, float %x) !spirv.ParameterDecorations !{!{!{i32 19}}, !{}} {
        %i = fptosi float %x to i32, !spirv.Decorations !{!{i32 39, i32 2}, !{i32 28}}
        store i32 %i, ptr addrspace(1) @g
        ret void
      }
      !spirv.ExecutionMode = !{!0}
      !0 = !{ptr @k, i32 31})"));
  const std::uint32_t conversion = module.only(OpConvertFToS).result;
  EXPECT_THAT(module.decoration(conversion, Decoration::FPRoundingMode), Optional(Words{2}));
  EXPECT_TRUE(module.decoration(conversion, Decoration::SaturatedConversion));
  EXPECT_THAT(module.decoration(module.only(OpVariable).result, Decoration::Alignment), Optional(Words{64}));
  EXPECT_TRUE(module.decoration(module.all(OpFunctionParameter).at(0).result, Decoration::Restrict));
  EXPECT_TRUE(modeOf(module, "k", ExecutionMode::ContractionOff));
}

TEST(Annotations, IrThatWasReadBackFromSpirv) {
  const ModuleView module(translateIr(R"(
      %range = type {i32, [3 x i64], [3 x i64], [3 x i64]}
      declare i32 @_Z32__spirv_ConvertFToS_Rint_sat_rtpf(float)
      declare <4 x i32> @_Z32__spirv_BuiltInSubgroupEqMaskKHRv()
      declare void @_Z23__spirv_BuildNDRange_2DPlS_S_(ptr sret(%range), [2 x i64], [2 x i64], [2 x i64])
      define spir_kernel void @k(float %x) {
        %range = alloca %range
        %y = fneg float %x, !spirv.Decorations !{!{i32 40, i32 1}}
        %i = call i32 @_Z32__spirv_ConvertFToS_Rint_sat_rtpf(float %y), !spirv.Decorations !{!{i32 39, i32 2}, !{i32 28}}
        %mask = call <4 x i32> @_Z32__spirv_BuiltInSubgroupEqMaskKHRv()
        call void @_Z23__spirv_BuildNDRange_2DPlS_S_(ptr sret(%range) %range, [2 x i64] [i64 8, i64 4],
                                                     [2 x i64] zeroinitializer, [2 x i64] zeroinitializer)
        ret void
      }
      !spirv.ExecutionMode = !{!0}
      !0 = !{ptr @k, i32 30, i32 262149})"));
  const std::uint32_t conversion = module.only(OpConvertFToS).result;
  EXPECT_THAT(module.decoration(conversion, Decoration::FPRoundingMode), Optional(Words{2}));
  EXPECT_TRUE(module.decoration(conversion, Decoration::SaturatedConversion));
  EXPECT_TRUE(module.has(spv::Capability::GroupNonUniformBallot));
  EXPECT_EQ(module.definition(module.only(OpBuildNDRange)[0]).op, OpConstantComposite);
  EXPECT_THAT(modeOf(module, "k", ExecutionMode::VecTypeHint), Optional(Words{262149}));
}

TEST(Annotations, AFormatInConstantMemoryMayComeAsAGenericPointer) {
  const ModuleView module(translateIr(R"(
      @format = private addrspace(2) constant [2 x i8] c"x\00"
      declare i32 @__spirv_ocl_printf(ptr addrspace(4), ...)
      define spir_kernel void @k() {
        call i32 (ptr addrspace(4), ...) @__spirv_ocl_printf(
            ptr addrspace(4) addrspacecast (ptr addrspace(2) @format to ptr addrspace(4)))
        ret void
      })"));
  EXPECT_EQ(module.count(OpExtInst), 1U);
  EXPECT_EQ(module.count(OpExtension), 0U);
}

TEST(Annotations, NullNeedsNoGenericPointer) {
  const ModuleView module(translateSource(R"(
      global int* constant none[1] = {NULL};
      kernel void k(global int* p, int i) { if (p != NULL && p != none[i]) *p = 1; })",
                                          {.flags = "-cl-std=CL1.2 -O0"}));
  EXPECT_FALSE(module.has(spv::Capability::GenericPointer));
}

TEST(Annotations, HalfStorageAloneNeedsNoArithmeticCapability) {
  const ModuleView storage(translateSource("kernel void k(global half* p) { vstore_half(1.5f, 0, p + 1); }"));
  EXPECT_TRUE(storage.has(spv::Capability::Float16Buffer));
  EXPECT_FALSE(storage.has(spv::Capability::Float16));
  const ModuleView arithmetic(translateIr("define half @f(half %x) { %y = fadd half %x, %x ret half %y }"));
  EXPECT_TRUE(arithmetic.has(spv::Capability::Float16));
}

}  // namespace
}  // namespace ocl2spv::test
