#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using Kind = CustomBuiltin::Kind;
using testing::ElementsAre;

constexpr const char* kCallsOwn = R"(
  declare spir_func i32 @own(i32)
  define spir_kernel void @k(i32 %x) { %r = call spir_func i32 @own(i32 %x) ret void })";

TEST(CustomBuiltins, MatchBySignature) {
  const std::string bitcode = compile(R"(
    typedef struct { int i; } Thing;
    __attribute__((overloadable)) void own(unsigned char, float4, global const uint*, local atomic_int*, size_t, bool,
                                           write_only image2d_t, sampler_t, global Thing*);
    kernel void k(write_only image2d_t image, sampler_t sampler) { own(0, 0, 0, 0, 0, 0, image, sampler, 0); })");
  const std::vector<std::string> right{"unsigned char",        "float4",    "__global const uint *",
                                       "local atomic_int*",    "size_t",    "bool",
                                       "write_only image2d_t", "sampler_t", "Thing*"};
  const std::vector<std::string> wrong{"char", "float3",    "local uint*", "local int*", "uint",
                                       "int",  "image2d_t", "queue_t",     "Other*"};
  for (std::size_t changed = 0; changed <= right.size(); ++changed) {
    std::string parameters;
    for (std::size_t i = 0; i < right.size(); ++i)
      parameters += (i == 0 ? "" : ", ") + (i == changed ? wrong : right)[i];
    const Options options{.customBuiltins = {{.name = "own", .parameters = parameters}}};
    if (changed < right.size()) {
      expectRefusal(bitcode, Code::BuiltinSignature, {"kernel k", "own", parameters}, options);
    } else {
      EXPECT_EQ(buildLog(tryTranslate(bitcode, options).diagnostics), "");
    }
  }
}

TEST(CustomBuiltins, KeepAnImportInACompleteProgram) {
  expectRefusal(kCallsOwn, Code::UndefinedSymbol);
  const Options options{.customBuiltins = {{.name = "own", .parameters = "uint", .spirvVersion = {1, 1}}}};
  const ModuleView module(translateIr(kCallsOwn, options, {.imports = {"own"}}));
  EXPECT_THAT(module.imports(), ElementsAre("own"));
  EXPECT_EQ(module.version(), 0x10100);
  expectRefusal(kCallsOwn, Code::BuiltinSignature, {"own"},
                {.customBuiltins = {{.name = "own", .parameters = "float"}}});
}

TEST(CustomBuiltins, LeaveOtherOverloadsOfOpenClsBuiltinsAlone) {
  const ModuleView module(
      translateSource("kernel void k(global float* f, global double* d) { *f = sin(*f); *d = sin(*d); }", {},
                      {.customBuiltins = {{.name = "sin", .parameters = "double"}}}, {.imports = {"_Z3sind"}}));
  EXPECT_THAT(module.imports(), ElementsAre("_Z3sind"));
  EXPECT_EQ(module.count(spv::Op::OpExtInst), 1);
}

TEST(CustomBuiltins, DeclareWhatTheyNeedIfTheTargetAllowsIt) {
  Options options{.customBuiltins = {{.name = "own",
                                      .kind = Kind::ExtendedInstruction,
                                      .opcode = 9,
                                      .instructionSet = "Vendor.ops",
                                      .capabilities = {7000},
                                      .spirvExtensions = {"SPV_VENDOR_ops"}}}};
  const ModuleView module(tryTranslate(kCallsOwn, options).words);
  const Instruction call = module.only(spv::Op::OpExtInst);
  EXPECT_EQ(module.definition(call[0]).string(0), "Vendor.ops");
  EXPECT_THAT(call.operands, ElementsAre(testing::_, 9, module.only(spv::Op::OpFunctionParameter).result));
  EXPECT_TRUE(module.has(static_cast<spv::Capability>(7000)));
  EXPECT_THAT(module.extensions(), ElementsAre("SPV_VENDOR_ops"));

  options.reflect = true;
  EXPECT_THAT(tryTranslate(kCallsOwn, options).reflection.value().kernels.at(0).capabilities,
              testing::Contains("7000"));
  options.target.environment = Environment::OpenCL30;
  expectRefusal(kCallsOwn, Code::TargetLacksFeature, {"calls own", "--spirv-ext=+SPV_VENDOR_ops"}, options);
}

TEST(CustomBuiltins, GiveAResultOfAnUnknownOpcodeTheNeedsOfItsType) {
  constexpr std::uint32_t kUnknown = 60000;
  constexpr auto kCopy = static_cast<std::uint32_t>(spv::Op::OpCopyObject);
  const auto as = [](std::uint32_t opcode) {
    return Options{.customBuiltins = {{.name = "own", .kind = Kind::Instruction, .opcode = opcode}}};
  };
  const std::string dot = compile(R"(
    uchar4 own(uchar4);
    kernel void k(global uint* p, uchar4 v) { *p = dot(own(v), v); })");
  Words words = tryTranslate(dot, as(kUnknown)).words;
  std::ranges::replace(words, 4 << spv::WordCountShift | kUnknown, 4 << spv::WordCountShift | kCopy);
  EXPECT_EQ(words, translateIr(dot, as(kCopy)));

  Options options = as(kUnknown);
  options.target.device = {
      .addressBits = 64, .spirvVersions = {{1, 0}}, .features = {"__opencl_c_images", "__opencl_c_int64"}};
  expectRefusal(R"(
    declare spir_func half @own(float)
    define spir_kernel void @k(ptr addrspace(1) %p, float %x) {
      %h = call spir_func half @own(float %x)
      store half %h, ptr addrspace(1) %p
      ret void
    })",
                Code::TargetLacksFeature, {"cl_khr_fp16"}, options);
  expectRefusal(R"(
    %image = type target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 1)
    declare spir_func %image @own(%image)
    declare spir_func void @_Z12write_imagef14ocl_image3d_woDv4_iDv4_f(%image, <4 x i32>, <4 x float>)
    define spir_kernel void @k(%image %given, <4 x i32> %at, <4 x float> %texel) {
      %chosen = call spir_func %image @own(%image %given)
      call spir_func void @_Z12write_imagef14ocl_image3d_woDv4_iDv4_f(%image %chosen, <4 x i32> %at, <4 x float> %texel)
      ret void
    })",
                Code::TargetLacksFeature, {"cl_khr_3d_image_writes"}, options);
}

TEST(CustomBuiltins, RefuseABadRegistration) {
  const auto expectBad = [](const CustomBuiltin& builtin, Code code, const std::string& part) {
    expectRefusal(kCallsOwn, code, {part}, {.customBuiltins = {builtin}});
  };
  expectBad({}, Code::InvalidOption, "no name");
  expectBad({.name = "own", .kind = Kind::Instruction, .opcode = 0x10000}, Code::InvalidOption, "opcode");
  expectBad({.name = "own", .spirvVersion = {2, 0}}, Code::InvalidOption, "version 2.0");
  for (const char* parameters : {"int,", "int x", "(int)", "*", "global"}) {
    expectBad({.name = "own", .parameters = parameters}, Code::InvalidOption, "not a list of types");
  }
  const auto withOperand = [](CustomOperand operand) {
    return CustomBuiltin{.name = "own", .kind = Kind::Instruction, .opcode = 83, .operands = std::vector{operand}};
  };
  expectBad(withOperand({.value = 1}), Code::BuiltinSignature, "index 1");
  expectBad(withOperand({.kind = CustomOperand::Kind::LiteralArgument}), Code::BuiltinSignature, "argument 1");
}

}  // namespace
}  // namespace ocl2spv::test
