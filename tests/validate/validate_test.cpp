#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <ocl2spv/validate.hpp>
#include <spirv-tools/libspirv.hpp>

#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "harness/translate.h"
#include "spirv/facts.h"

namespace ocl2spv {
namespace {

using enum Environment;
using test::Words;
using testing::HasSubstr;

/// The pieces that go into a small kernel k, which has the arguments %p (to a global uint) and %argument.
struct Sketch {
  std::string head;
  std::string annotations;
  std::string globals;
  std::string functions;
  std::string body;
  std::string argument = "%uint";
  spv_target_env version = SPV_ENV_UNIVERSAL_1_0;
};

Words assembleText(const std::string& text, spv_target_env version = SPV_ENV_UNIVERSAL_1_0) {
  spvtools::SpirvTools tools(version);
  std::string complaint;
  tools.SetMessageConsumer([&](auto, auto, auto, const char* message) { complaint = message; });
  Words words;
  if (!tools.Assemble(text, &words)) throw std::runtime_error(complaint);
  return words;
}

Words assemble(const Sketch& sketch) {
  return assembleText("OpCapability Addresses OpCapability Kernel OpCapability Int64 " + sketch.head + R"(
      OpMemoryModel Physical64 OpenCL
      OpEntryPoint Kernel %k "k"
      )" + sketch.annotations +
                          R"(
      %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0 %ulong = OpTypeInt 64 0 %float = OpTypeFloat 32
      %uint4 = OpTypeVector %uint 4 %pointer = OpTypePointer CrossWorkgroup %uint %procedure = OpTypeFunction %void
      %zero = OpConstant %uint 0 %device = OpConstant %uint 1 %group = OpConstant %uint 2 %subgroup = OpConstant %uint 3
      %item = OpConstant %uint 4 %acqrel = OpConstant %uint 0x108 %seqcst = OpConstant %uint 0x110
      %zero4 = OpConstantNull %uint4
      )" + sketch.globals +
                          " %type = OpTypeFunction %void %pointer " + sketch.argument + " " + sketch.functions +
                          " %k = OpFunction %void None %type %p = OpFunctionParameter %pointer" +
                          " %argument = OpFunctionParameter " + sketch.argument + " %entry = OpLabel " + sketch.body +
                          " OpReturn OpFunctionEnd",
                      sketch.version);
}

std::string logOf(const Sketch& sketch, const Target& target = {}, const ValidationOptions& options = {}) {
  return test::buildLog(validate(assemble(sketch), target, options));
}

Sketch atomicOn(const std::string& head, const std::string& type) {
  return {.head = head,
          .globals = "%number = " + type + " %to = OpTypePointer CrossWorkgroup %number",
          .body = "%old = OpAtomicIIncrement %number %argument %device %zero",
          .argument = "%to"};
}

Sketch withImage(const std::string& shape, const std::string& body, const std::string& head = "") {
  return {.head = "OpCapability ImageBasic " + head,
          .globals = "%image = OpTypeImage %void " + shape,
          .body = body,
          .argument = "%image"};
}

Sketch withClock(const std::string& body) {
  return {.head = R"(OpCapability ShaderClockKHR OpExtension "SPV_KHR_shader_clock")", .body = body};
}

Sketch withLodWrite(const std::string& lod, const std::string& more = "") {
  return withImage("3D 0 0 0 0 Unknown WriteOnly", "OpImageWrite %argument %zero4 %zero4 Lod " + lod + " " + more,
                   "OpCapability ImageMipmap");
}

Sketch importing(const std::string& symbol) {
  return {.head = "OpCapability Linkage",
          .annotations = "OpDecorate %f LinkageAttributes \"" + symbol + "\" Import",
          .functions = "%f = OpFunction %void None %procedure OpFunctionEnd",
          .body = "%r = OpFunctionCall %void %f"};
}

TEST(KernelRules, RefuseArgumentsThatOpenClLacks) {
  const auto logFor = [](const std::string& globals, const std::string& annotations = "") {
    return logOf(
        {.head = "OpCapability GenericPointer", .annotations = annotations, .globals = globals, .argument = "%t"});
  };
  const std::string byValue = "OpDecorate %argument FuncParamAttr ByVal";
  const std::string array = "%array = OpTypeArray %uint %group ";
  EXPECT_THAT(logFor("%t = OpTypePointer Generic %uint"), HasSubstr("kernel k, which takes a generic pointer"));
  EXPECT_THAT(logFor("%t = OpTypePointer Function %uint"), HasSubstr("private memory"));
  EXPECT_THAT(logFor("%t = OpTypeArray %uint %group"), HasSubstr("an array"));
  EXPECT_THAT(logFor("%t = OpTypeEvent"), HasSubstr("an event"));
  EXPECT_THAT(logFor("%inner = OpTypeStruct %bool %t = OpTypeStruct %uint %inner"), HasSubstr("holds a boolean"));
  EXPECT_THAT(logFor("%s = OpTypeStruct %bool %t = OpTypePointer Function %s", byValue), HasSubstr("holds a boolean"));
  EXPECT_EQ(logFor(array + "%s = OpTypeStruct %array %t = OpTypePointer Function %s", byValue), "");
  EXPECT_EQ(logFor("%t = OpTypeStruct %uint4 %float %pointer"), "");
}

TEST(KernelRules, RefuseTwoModesForTheSize) {
  const std::string size = "OpExecutionMode %k LocalSize 1 1 1 ";
  EXPECT_EQ(logOf({.annotations = size}), "");
  EXPECT_THAT(logOf({.annotations = size + "OpExecutionMode %k LocalSizeHint 1 1 1"}), HasSubstr("LocalSizeHint"));
}

TEST(Validate, PassesAValidModuleInEitherByteOrder) {
  Words words = assemble({.body = "OpStore %p %zero"});
  EXPECT_EQ(test::buildLog(validate(words, {.environment = OpenCL12})), "");
  for (std::uint32_t& word : words) word = __builtin_bswap32(word);
  EXPECT_EQ(test::buildLog(validate(words)), "");
}

TEST(Validate, PassesOnTheComplaintOfSpirvTools) {
  const auto diagnostics = validate(assemble({.body = "OpStore %p %zero4"}), {}, {.name = "a.spv"});
  ASSERT_EQ(diagnostics.size(), 1);
  EXPECT_EQ(diagnostics[0].code, Code::InvalidModule);
  EXPECT_THAT(format(diagnostics[0]), testing::StartsWith("a.spv: error: invalid SPIR-V: OpStore Pointer"));
}

/// A valid module in which the first instruction with the opcode has one word replaced.
Words withWord(spv::Op opcode, std::size_t index, std::uint32_t word) {
  Words words = assemble({.head = R"(%set = OpExtInstImport "OpenCL.std")",
                          .body = "OpStore %p %zero Volatile %bits = OpExtInst %uint %set popcount %zero"});
  std::size_t at = 5;
  while ((words.at(at) & spv::OpCodeMask) != static_cast<std::uint32_t>(opcode)) at += words[at] >> 16;
  words[at + index] = word;
  return words;
}

TEST(Validate, SaysWhatSpirvToolsDoesNotKnow) {
  using enum spv::Op;
  const std::vector<std::pair<Words, std::string>> cases{
      {withWord(OpReturn, 0, 1 << 16 | 60000), "the instruction 60000"},
      {withWord(OpCapability, 1, 60000), "the capability operand 60000"},
      {withWord(OpStore, 3, 1 << 30 | 1), "the memory access operand 1073741824"},
      {withWord(OpExtInst, 4, 60000), "the extended instruction 60000"},
      {withWord(OpExtInstImport, 2, 0x61616161), "the set 'aaaaCL.std'"}};
  for (const auto& [words, unknown] : cases) {
    const std::string log = test::buildLog(validate(words));
    EXPECT_THAT(log, HasSubstr("error: the module cannot be checked"));
    EXPECT_THAT(log, HasSubstr("does not know " + unknown));
    EXPECT_THAT(log, testing::Not(testing::ContainsRegex("[Ii]nvalid")));
    EXPECT_THAT(test::buildLog(disassemble(words).diagnostics), HasSubstr("cannot be disassembled"));
  }
}

TEST(Validate, NamesWhatOnlyTheHeadersKnow) {
  constexpr std::uint32_t kCooperativeMatrix = 6022;
  const std::string log = test::buildLog(validate(withWord(spv::Op::OpCapability, 1, kCooperativeMatrix)));
  if (spirv::nameOf(grammar::Kind::Capability, kCooperativeMatrix).empty() ||
      log.find("cannot be checked") == std::string::npos) {
    GTEST_SKIP() << "the headers are no newer than SPIRV-Tools";
  }
  EXPECT_THAT(log, HasSubstr("does not know the capability operand CooperativeMatrixKHR"));
}

TEST(Validate, FindsRecursionThroughOthers) {
  const auto diagnostics = validate(assemble({.annotations = R"(OpName %f "ping")",
                                              .functions = R"(
      %f = OpFunction %void None %procedure %l1 = OpLabel %r1 = OpFunctionCall %void %g OpReturn OpFunctionEnd
      %g = OpFunction %void None %procedure %l2 = OpLabel %r2 = OpFunctionCall %void %f OpReturn OpFunctionEnd)",
                                              .body = "%r = OpFunctionCall %void %f"}));
  ASSERT_EQ(diagnostics.size(), 1);
  EXPECT_EQ(diagnostics[0].code, Code::Recursion);
  EXPECT_EQ(diagnostics[0].function, "ping");
}

TEST(Validate, ChecksExecutionScopes) {
  EXPECT_EQ(logOf({.body = "OpControlBarrier %group %device %seqcst OpControlBarrier %subgroup %group %seqcst"}), "");
  EXPECT_THAT(logOf({.body = "OpControlBarrier %device %device %seqcst"}),
              HasSubstr("function k has an OpControlBarrier with the execution scope Device"));
  EXPECT_THAT(logOf({.body = "OpControlBarrier %item %group %seqcst"}), HasSubstr("execution scope Invocation"));
  EXPECT_THAT(logOf({.body = "OpControlBarrier %subgroup %group %seqcst"}, {.environment = OpenCL12}),
              HasSubstr("needs cl_khr_subgroups"));
  EXPECT_THAT(logOf({.head = "OpCapability GroupNonUniform",
                     .body = "%e = OpGroupNonUniformElect %bool %group",
                     .version = SPV_ENV_UNIVERSAL_1_3}),
              testing::AnyOf(HasSubstr("execution scope Workgroup"), HasSubstr("limited to Subgroup")));
}

TEST(Validate, ChecksAtomicWidths) {
  EXPECT_THAT(logOf(atomicOn("OpCapability Int16", "OpTypeInt 16 0")), HasSubstr("on 16-bit integers"));
  EXPECT_THAT(logOf(atomicOn("OpCapability Int8", "OpTypeInt 8 0")), HasSubstr("on 8-bit integers"));
}

TEST(Validate, ChecksScopesAndOrdersAgainstTheTarget) {
  const auto atomic = [](const std::string& ordering) {
    return Sketch{.body = "%o = OpAtomicIIncrement %uint %p " + ordering};
  };
  const Target old{.environment = OpenCL12};
  const Target minimal{.device = DeviceProfile{}};
  EXPECT_EQ(logOf(atomic("%device %zero"), old), "");
  EXPECT_THAT(logOf(atomic("%group %zero"), old), HasSubstr("memory scope Workgroup, which OpenCL 1.2"));
  EXPECT_THAT(logOf(atomic("%device %seqcst"), old), HasSubstr("memory order SequentiallyConsistent"));
  EXPECT_THAT(logOf({.body = "OpMemoryBarrier %group %acqrel"}, old), HasSubstr("memory order AcquireRelease"));
  EXPECT_EQ(logOf(atomic("%group %zero"), minimal), "");
  EXPECT_EQ(logOf({.body = "OpMemoryBarrier %group %acqrel"}, minimal), "");
  EXPECT_EQ(logOf(atomic("%device %zero"), minimal), "");
  EXPECT_THAT(logOf(atomic("%device %acqrel"), minimal), HasSubstr("memory scope Device"));
  EXPECT_THAT(logOf({.body = "OpControlBarrier %group %group %seqcst"}, minimal), HasSubstr("SequentiallyConsistent"));
  EXPECT_THAT(logOf({.body = "%o = OpAtomicCompareExchange %uint %p %group %zero %seqcst %zero %zero"}, minimal),
              testing::AnyOf(HasSubstr("SequentiallyConsistent"), HasSubstr("a stronger memory order")));
  EXPECT_THAT(logOf(atomic("%item %zero")), HasSubstr("memory scope Invocation"));
}

TEST(Validate, ChecksBuiltInVariables) {
  const auto variable = [](const std::string& builtIn, const std::string& storage, const std::string& type) {
    return logOf({.annotations = "OpDecorate %v BuiltIn " + builtIn,
                  .globals = "%uint3 = OpTypeVector %uint 3 %ulong3 = OpTypeVector %ulong 3 %to = OpTypePointer " +
                             storage + " " + type + " %v = OpVariable %to " + storage});
  };
  EXPECT_EQ(variable("GlobalInvocationId", "Input", "%ulong3"), "");
  EXPECT_EQ(variable("GlobalLinearId", "Input", "%ulong"), "");
  EXPECT_THAT(variable("GlobalInvocationId", "Input", "%uint3"), HasSubstr("a vector of 3 64-bit integers"));
  EXPECT_THAT(variable("LocalInvocationIndex", "Input", "%uint"), HasSubstr("a 64-bit integer"));
  EXPECT_THAT(variable("WorkDim", "Input", "%ulong"), HasSubstr("a 32-bit integer"));
  EXPECT_THAT(variable("WorkDim", "UniformConstant", "%uint"), HasSubstr("outside the Input storage class"));
}

TEST(Validate, AllowsHalfValuesOnlyUnderFloat16) {
  Sketch sketch{.head = "OpCapability Float16Buffer",
                .globals = "%half = OpTypeFloat 16 %to = OpTypePointer CrossWorkgroup %half",
                .argument = "%to"};
  EXPECT_EQ(logOf(sketch), "");
  sketch.body = "%h = OpLoad %half %argument %sum = OpFAdd %half %h %h";
  EXPECT_THAT(logOf(sketch), HasSubstr("function k has values of type half"));
  sketch.head += " OpCapability Float16";
  EXPECT_EQ(logOf(sketch), "");
}

TEST(Validate, FindsBuiltinsLeftAsImports) {
  for (const char* symbol : {"_Z9mem_fencej", "_Z10atomic_incPU3AS1Vi", "_Z15convert_int_rtef", "_Z16__spirv_ocl_fabsf",
                             "__spirv_Unheard", "printf", "__to_global"}) {
    EXPECT_THAT(logOf(importing(symbol)), HasSubstr("imports the builtin")) << symbol;
  }
  for (const char* symbol : {"helper", "_Z6helperi", "min"}) EXPECT_EQ(logOf(importing(symbol)), "") << symbol;
  EXPECT_EQ(logOf(importing("_Z9mem_fencej"), {}, {.keptImports = {"mem_fence"}}), "");
}

TEST(Validate, ChecksTheHeadAgainstTheTarget) {
  EXPECT_THAT(logOf({.head = "OpCapability Pipes"}, {.environment = OpenCL12}),
              HasSubstr("declares the capability Pipes, which needs __opencl_c_pipes"));
  EXPECT_THAT(logOf({.head = "OpCapability Float64"}, {.device = DeviceProfile{}}), HasSubstr("needs cl_khr_fp64"));
  EXPECT_THAT(logOf({.head = "OpCapability Matrix"}, {.environment = OpenCL30}), HasSubstr("no OpenCL environment"));
  EXPECT_THAT(logOf({.version = SPV_ENV_UNIVERSAL_1_2}, {.environment = OpenCL21}), HasSubstr("needs SPIR-V 1.2"));
  EXPECT_THAT(logOf({}, {.device = DeviceProfile{.addressBits = 32, .features = {"__opencl_c_int64"}}}),
              HasSubstr("needs 64-bit addresses"));
  EXPECT_THAT(logOf({.head = R"(OpExtension "SPV_KHR_linkonce_odr")"}, {.environment = OpenCL20}),
              HasSubstr("cl_khr_spirv_linkonce_odr"));
  EXPECT_THAT(logOf({.argument = "%bool"}), HasSubstr("boolean argument"));
}

TEST(Validate, ChecksImagesInVersionsWithoutAnOpenClEnvironment) {
  const auto in14 = [](Sketch sketch, const Target& target = {}) {
    sketch.version = SPV_ENV_UNIVERSAL_1_4;
    return logOf(sketch, target);
  };
  const std::string plain = "2D 0 0 0 0 Unknown ReadOnly";
  EXPECT_EQ(in14(withImage(plain, "%t = OpImageRead %uint4 %argument %zero4")), "");
  EXPECT_THAT(in14(withImage(plain, "%t = OpImageRead %uint %argument %zero4")), HasSubstr("four lanes"));
  EXPECT_THAT(in14(withImage("2D 0 0 0 0 Unknown", "")), HasSubstr("without an access qualifier"));
  EXPECT_THAT(in14(withImage("3D 0 1 0 0 Unknown ReadOnly", "")), HasSubstr("neither 1D nor 2D"));
  EXPECT_THAT(in14(withImage("2D 0 0 0 1 Unknown ReadOnly", "")), HasSubstr("Sampled operand"));
  const Target basic{.device = DeviceProfile{.features = {"__opencl_c_images"}}};
  EXPECT_THAT(in14(withImage("2D 1 0 0 0 Unknown ReadOnly", ""), basic), HasSubstr("cl_khr_depth_images"));
  EXPECT_THAT(in14(withImage("3D 0 0 0 0 Unknown WriteOnly", "OpImageWrite %argument %zero4 %zero4"), basic),
              HasSubstr("cl_khr_3d_image_writes"));
  EXPECT_THAT(in14(withImage(plain, "%t = OpImageRead %uint4 %argument %zero4 Lod %device"), basic),
              HasSubstr("cl_khr_mipmap_image"));
}

TEST(Validate, TakesWhatTheLinkedValidatorWronglyRefuses) {
  const Target target{.environment = OpenCL22, .spirvExtensions = {.others = true}};
  EXPECT_EQ(logOf(withClock("%t = OpReadClockKHR %ulong %group %u = OpIAdd %ulong %t %t"), target), "");
  EXPECT_EQ(logOf(withLodWrite("%device"), target), "");
  EXPECT_EQ(logOf({.head = "OpCapability Int64Atomics",
                   .globals = "%to = OpTypePointer CrossWorkgroup %ulong",
                   .body = "%old = OpAtomicIIncrement %ulong %argument %device %zero",
                   .argument = "%to"},
                  target),
            "");
  EXPECT_EQ(logOf({.head = "OpCapability NamedBarrier", .version = SPV_ENV_UNIVERSAL_1_1}, target), "");
}

TEST(Validate, StillChecksThoseConstructsAndWhatFollowsThem) {
  EXPECT_THAT(logOf(withClock("%t = OpReadClockKHR %ulong %group OpStore %p %t")), HasSubstr("OpStore Pointer"));
  EXPECT_THAT(logOf(withClock("%t = OpReadClockKHR %uint %group")), HasSubstr("whose result is neither"));
  EXPECT_THAT(logOf(withClock("%t = OpReadClockKHR %ulong %item")), HasSubstr("whose scope is not"));
  EXPECT_THAT(logOf({.body = "%t = OpReadClockKHR %ulong %group"}), HasSubstr("ShaderClockKHR"));
  EXPECT_THAT(logOf(withLodWrite("%device", "OpStore %p %zero4")), HasSubstr("OpStore Pointer"));
  EXPECT_THAT(logOf(withLodWrite("%zero4")), HasSubstr("Lod is not an integer"));
  EXPECT_THAT(logOf(withLodWrite("%later", "%later = OpLoad %uint %p")), HasSubstr("has not been defined"));
  EXPECT_THAT(logOf(withImage("2D 0 0 0 0 Unknown WriteOnly", "OpImageWrite %argument %zero4 %zero4 Lod %zero")),
              HasSubstr("Lod"));
}

TEST(Validate, TakesAFormatInGlobalMemoryOnlyWithItsExtension) {
  const auto printing = [](const std::string& extension, const std::string& format) {
    return logOf({.head = "OpCapability Int8 " + extension + R"( %std = OpExtInstImport "OpenCL.std")",
                  .globals = "%byte = OpTypeInt 8 0 %text = OpTypePointer CrossWorkgroup %byte",
                  .body = "%r = OpExtInst %uint %std printf " + format + " %zero",
                  .argument = "%text"});
  };
  const std::string extension = R"(OpExtension "SPV_EXT_relaxed_printf_string_address_space")";
  EXPECT_EQ(printing(extension, "%argument"), "");
  EXPECT_THAT(printing(extension, "%p"), HasSubstr("Format data type"));
  EXPECT_THAT(printing("", "%argument"), HasSubstr("Format storage class"));
}

TEST(Validate, TakesDebugPointersToAnyDebugType) {
  const auto pointerTo = [](const std::string& base) {
    return logOf({.head = R"(%debug = OpExtInstImport "OpenCL.DebugInfo.100")",
                  .globals = R"(%none = OpExtInst %void %debug DebugInfoNone
                                %inner = OpExtInst %void %debug DebugTypePointer %none CrossWorkgroup None
                                %fixed = OpExtInst %void %debug DebugTypeQualifier %inner ConstType
                                %outer = OpExtInst %void %debug DebugTypePointer )" +
                             base + " Function None"});
  };
  EXPECT_EQ(pointerTo("%fixed"), "");
  EXPECT_THAT(pointerTo("%uint"), HasSubstr("not a valid debug type"));
  const std::string bitcode = test::compile(R"(
    typedef struct Link { global struct Link* next; const float4 values[2]; } Link;
    kernel void k(global const Link* link, global void* any, global int* global* table) { **table = link->next != any; })",
                                            {.flags = "-O0 -g"});
  EXPECT_EQ(test::buildLog(validate(test::tryTranslate(bitcode, {.debugPointees = true}).words)), "");
}

TEST(Validate, RefusesWordsThatAreNoModule) {
  const Words valid = assemble({});
  for (std::size_t size = 0; size < valid.size(); ++size) {
    EXPECT_FALSE(validate(std::span(valid).first(size)).empty()) << size;
  }
  Words huge = valid;
  huge[3] = 0xffffffff;
  EXPECT_THAT(test::buildLog(validate(huge)), HasSubstr("id bound"));
}

TEST(Validate, RefusesTypesThatWouldExhaustSpirvTools) {
  // In `definition`, @ stands for the type before.
  const auto chain = [](int length, const std::string& definition, const std::string& annotations = "") {
    std::string types = "%t0 = OpTypeArray %uint %device";
    for (int i = 0; i < length; ++i) {
      types += " %t" + std::to_string(i + 1) + " = ";
      for (const char character : definition)
        types += character == '@' ? "%t" + std::to_string(i) : std::string(1, character);
    }
    return logOf({.annotations = annotations, .globals = types});
  };
  EXPECT_EQ(chain(512, "OpTypeArray @ %device"), "");
  EXPECT_THAT(chain(2000, "OpTypeArray @ %device"), HasSubstr("levels of nesting"));
  EXPECT_THAT(chain(60, "OpTypeStruct @ @"), HasSubstr("nested parts"));
  EXPECT_THAT(chain(60, "OpTypeArray @ @"), HasSubstr("more than SPIRV-Tools can check"));
  EXPECT_THAT(chain(3000, "OpTypePointer Function %t0", "OpName %t0 \"" + std::string(60000, 'n') + "\""),
              HasSubstr("bytes in their names"));
}

TEST(Validate, SurvivesDamagedWords) {
  const std::vector<Words> seeds{
      assemble(withLodWrite("%device")), assemble(importing("_Z9mem_fencej")),
      assemble(withClock("%t = OpReadClockKHR %ulong %group OpMemoryBarrier %group %seqcst"))};
  std::mt19937 random(1);
  int refused = 0;
  constexpr int kRounds = 3000;
  for (int round = 0; round < kRounds; ++round) {
    Words words = seeds[round % seeds.size()];
    std::uint32_t& word = words[random() % words.size()];
    word = round % 2 == 0 ? word ^ 1U << random() % 32 : random() % 40;
    const bool isValid = validate(words).empty();
    const bool isDecoded = disassemble(words).ok();
    EXPECT_TRUE(isDecoded || !isValid) << round;
    refused += isValid ? 0 : 1;
  }
  EXPECT_GT(refused, kRounds / 2);
}

TEST(Disassemble, GivesTextWithNamesThatAssemblesAgain) {
  const Words words = assemble({.annotations = R"(OpName %p "out")", .body = "OpStore %p %device"});
  const Disassembly disassembly = disassemble(words);
  EXPECT_THAT(disassembly.text, HasSubstr("OpStore %out %uint_1"));
  EXPECT_EQ(assembleText(disassembly.text), words);
  EXPECT_FALSE(disassemble({}).ok());
}

}  // namespace
}  // namespace ocl2spv
