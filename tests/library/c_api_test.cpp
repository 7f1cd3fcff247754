#include <CL/cl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/builtins.hpp>

#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ResultHandle = std::unique_ptr<ocl2spv_result, decltype(&ocl2spv_result_destroy)>;

ResultHandle own(ocl2spv_result* result) { return {result, ocl2spv_result_destroy}; }

Words wordsOf(const ResultHandle& result) {
  EXPECT_TRUE(ocl2spv_result_ok(result.get())) << ocl2spv_result_log(result.get());
  const std::uint32_t* words = ocl2spv_result_words(result.get());
  return {words, words + ocl2spv_result_word_count(result.get())};
}

std::uint32_t codeOf(const ResultHandle& result) {
  const ocl2spv_diagnostic* first = ocl2spv_result_diagnostic(result.get(), 0);
  return first != nullptr && !ocl2spv_result_ok(result.get()) ? first->code : 0;
}

std::vector<std::string> listOf(const char* const* names) {
  std::vector<std::string> list;
  for (; *names != nullptr; ++names) list.emplace_back(*names);
  return list;
}

class CApi : public testing::Test {
 protected:
  ~CApi() override { ocl2spv_options_destroy(options); }

  void reset() { ocl2spv_options_destroy(std::exchange(options, ocl2spv_options_create())); }

  [[nodiscard]] ResultHandle translated(const std::string& bitcode) const {
    const ocl2spv_input input = {"in.bc", bitcode.data(), bitcode.size()};
    return own(ocl2spv_translate(&input, 1, options));
  }

  ocl2spv_options* options = ocl2spv_options_create();
};

TEST_F(CApi, EachOptionGivesWhatTheCppOneGives) {
  const std::string bitcode = compile(R"(
    typedef struct { int x; } Box;
    int helper(int x) { return x + 1; }
    kernel void a(global Box* box) { box->x = 1; }
    kernel void b(global int* out) { *out = helper(*out); })",
                                      {.flags = "-g -O0 -fno-discard-value-names"});
  const std::vector<std::pair<std::function<bool()>, Options>> cases = {
      {[&] { return ocl2spv_options_set_library(options, true); }, {.library = true}},
      {[&] { return ocl2spv_options_add_kernel(options, "a"); }, {.kernels = {"a"}}},
      {[&] { return ocl2spv_options_set_debug_info(options, OCL2SPV_DEBUG_INFO_NONE); },
       {.debugInfo = DebugInfo::None}},
      {[&] { return ocl2spv_options_set_debug_pointees(options, true); }, {.debugPointees = true}},
      {[&] { return ocl2spv_options_set_debug_format(options, OCL2SPV_DEBUG_FORMAT_NON_SEMANTIC_100); },
       {.debugFormat = DebugFormat::NonSemantic100}},
      {[&] { return ocl2spv_options_set_preserve_auxiliary_data(options, true); }, {.preserveAuxiliaryData = true}},
      {[&] { return ocl2spv_options_set_keep_names(options, true); }, {.keepNames = true}}};
  const Words plain = wordsOf(translated(bitcode));
  EXPECT_EQ(plain, translateIr(bitcode));
  for (const auto& [set, same] : cases) {
    reset();
    EXPECT_TRUE(set());
    const Words words = wordsOf(translated(bitcode));
    EXPECT_EQ(words, tryTranslate(bitcode, same).words);
    EXPECT_NE(words, plain);
  }
  EXPECT_EQ(ocl2spv_version(), version());
}

TEST_F(CApi, RecursionCanBeAllowed) {
  const std::string bitcode =
      compile("void f(int n) { if (n) f(n - 1); } kernel void k(int n) { f(n); }", {.flags = "-O0"});
  EXPECT_FALSE(ocl2spv_result_ok(translated(bitcode).get()));
  ASSERT_TRUE(ocl2spv_options_set_allow_recursion(options, true));
  const ResultHandle result = translated(bitcode);
  EXPECT_TRUE(ocl2spv_result_ok(result.get()));
  EXPECT_THAT(ocl2spv_result_log(result.get()), testing::HasSubstr("warning: function f calls f: recursion"));
}

TEST_F(CApi, AggregatesAtomicsAndTellsTheOccupancy) {
  constexpr std::string_view kProfile =
      R"({"version": 1, "features": ["__opencl_c_int64"], "computeUnitWorkItems": 1000})";
  ocl2spv_options_set_device_profile(options, kProfile.data(), kProfile.size());
  ocl2spv_options_set_reflect(options, true);
  ocl2spv_options_set_aggregate_atomics(options, true);
  ocl2spv_options_set_remarks(options, true);
  ocl2spv_options_set_work_group_size(options, 300);
  const ResultHandle result = translated(compile("kernel void k(global int* p) { atomic_inc(p); }"));
  EXPECT_EQ(ocl2spv_result_diagnostic(result.get(), 0)->code, OCL2SPV_CODE_REMARK);
  EXPECT_THAT(*ocl2spv_result_reflection(result.get())->kernels[0]->occupancy,
              testing::FieldsAre(300, 0, 3, OCL2SPV_LIMIT_WORK_ITEMS, false));
}

TEST_F(CApi, TellsTheTimeOfEachStage) {
  const ResultHandle result = translated(compile("kernel void k() {}"));
  std::vector<std::string> stages;
  while (const ocl2spv_stage_time* one = ocl2spv_result_stage_time(result.get(), stages.size())) {
    stages.emplace_back(one->stage);
    EXPECT_GT(one->nanoseconds, 0);
  }
  ASSERT_THAT(stages, testing::IsSupersetOf({"audit", "scan"}));
  EXPECT_EQ(stages.front(), "read");
  EXPECT_EQ(stages.back(), "lower");
}

TEST_F(CApi, ListsTheBuiltins) {
  const ResultHandle result = own(ocl2spv_list_builtins());
  const std::vector<BuiltinInfo> builtins = listBuiltins();
  const auto listed = [](const char* const* names) {
    std::vector<std::string> list;
    while (*names != nullptr) list.emplace_back(*names++);
    return list;
  };
  for (std::size_t i = 0; i < builtins.size(); ++i) {
    const ocl2spv_builtin_info* info = ocl2spv_result_builtin(result.get(), i);
    ASSERT_NE(info, nullptr);
    ASSERT_EQ(info->name, builtins[i].name);
    ASSERT_EQ(info->family, builtins[i].family);
    ASSERT_EQ(listed(info->features), builtins[i].features);
    ASSERT_EQ(listed(info->instructions), builtinInstructions(info->name));
  }
  EXPECT_EQ(ocl2spv_result_builtin(result.get(), builtins.size()), nullptr);
}

TEST_F(CApi, LinksSeveralInputs) {
  const std::string caller = compile("int f(void); kernel void k(global int* out) { *out = f(); }");
  const std::string callee = compile("int f(void) { return 3; }");
  const std::array<ocl2spv_input, 2> inputs = {
      {{"a", caller.data(), caller.size()}, {nullptr, callee.data(), callee.size()}}};
  requireValid(wordsOf(own(ocl2spv_translate(inputs.data(), inputs.size(), nullptr))));
}

TEST_F(CApi, DiagnosticsAreStructured) {
  const ResultHandle result = translated(compile("void f(void);\nkernel void k() {\n  f();\n}", {.flags = "-g"}));
  const ocl2spv_diagnostic* error = ocl2spv_result_diagnostic(result.get(), 0);
  ASSERT_NE(error, nullptr);
  EXPECT_EQ(error->severity, OCL2SPV_SEVERITY_ERROR);
  EXPECT_EQ(error->code, OCL2SPV_CODE_UNDEFINED_SYMBOL);
  EXPECT_STREQ(error->code_name, "undefined-symbol");
  EXPECT_STREQ(error->input, "in.bc");
  EXPECT_STREQ(error->function, "k");
  EXPECT_THAT(error->file, testing::EndsWith("test.cl"));
  EXPECT_EQ(error->line, 3U);
  EXPECT_EQ(error->column, 3U);
  EXPECT_THAT(ocl2spv_result_log(result.get()), HasSubstr(error->message));
  EXPECT_EQ(ocl2spv_result_diagnostic(result.get(), 1), nullptr);
  EXPECT_EQ(ocl2spv_result_words(result.get()), nullptr);
}

TEST_F(CApi, TheTargetApplies) {
  const std::string ballot = compile("kernel void k(global uint4* out) { *out = sub_group_ballot(1); }");
  const Words words = wordsOf(translated(ballot));
  ocl2spv_options_set_max_spirv_version(options, 1, 2);
  EXPECT_LT(wordsOf(translated(ballot)).at(1), 0x10300U);
  ocl2spv_options_set_fallbacks(options, false);
  EXPECT_EQ(codeOf(translated(ballot)), OCL2SPV_CODE_TARGET_LACKS_FEATURE);
  reset();
  ocl2spv_options_set_fallbacks(options, false);
  ocl2spv_options_set_environment(options, "opencl1.2");

  EXPECT_EQ(codeOf(translated(ballot)), OCL2SPV_CODE_TARGET_LACKS_FEATURE);
  EXPECT_NE(codeOf(own(ocl2spv_validate(words.data(), words.size(), options))), 0U);
  reset();
  const std::string profile = toJson(DeviceProfile{.name = "bare", .spirvVersions = {{1, 3}}});
  EXPECT_TRUE(ocl2spv_options_set_device_profile(options, profile.data(), profile.size()));
  ocl2spv_options_set_fallbacks(options, false);
  EXPECT_THAT(ocl2spv_result_log(translated(ballot).get()), HasSubstr("cl_khr_subgroup_ballot"));
}

TEST_F(CApi, EachAddedDeviceNarrowsTheTarget) {
  const std::string reversal = compile("kernel void k(global uint* p) { *p = bit_reverse(*p); }");
  ocl2spv_options_set_fallbacks(options, false);
  const auto add = [&](const DeviceProfile& device) {
    const std::string profile = toJson(device);
    return ocl2spv_options_add_device_profile(options, profile.data(), profile.size());
  };
  EXPECT_TRUE(add({.addressBits = 64, .extensions = {"cl_khr_extended_bit_ops"}}));
  EXPECT_EQ(codeOf(translated(reversal)), 0U);
  EXPECT_TRUE(add({.addressBits = 64}));
  EXPECT_EQ(codeOf(translated(reversal)), OCL2SPV_CODE_TARGET_LACKS_FEATURE);
  EXPECT_FALSE(add({.addressBits = 32}));
}

TEST_F(CApi, EmulatesOnlyWhatHasFallbacks) {
  const std::string empty = compile("kernel void k(void) {}");
  ocl2spv_options_add_emulated(options, "cl_khr_fp16");
  EXPECT_EQ(codeOf(translated(empty)), 0U);
  ocl2spv_options_add_emulated(options, "__opencl_c_pipes");
  EXPECT_EQ(codeOf(translated(empty)), OCL2SPV_CODE_INVALID_OPTION);
}

/// A device that tells only the width of its addresses.
template <cl_uint Bits>
cl_int CL_API_CALL answerAddressBits(cl_device_id /*device*/, cl_device_info query, std::size_t room, void* out,
                                     std::size_t* size) {
  const cl_uint answer = Bits;
  if (query != CL_DEVICE_ADDRESS_BITS) return CL_INVALID_VALUE;
  if (size != nullptr) *size = sizeof answer;
  if (out != nullptr) std::memcpy(out, &answer, room);
  return CL_SUCCESS;
}

TEST_F(CApi, AsksALiveDevice) {
  const std::string bitcode = compile("kernel void k(global int* p) { *p = 1; }");
  EXPECT_TRUE(ocl2spv_options_set_device(options, nullptr, answerAddressBits<64>));
  requireValid(wordsOf(translated(bitcode)));
  EXPECT_TRUE(ocl2spv_options_set_device(options, nullptr, answerAddressBits<32>));
  EXPECT_EQ(codeOf(translated(bitcode)), OCL2SPV_CODE_TARGET_LACKS_FEATURE);
  for (const ocl2spv_get_device_info silent : {ocl2spv_get_device_info{}, &answerAddressBits<0>}) {
    reset();
    EXPECT_FALSE(ocl2spv_options_set_device(options, nullptr, silent));
    EXPECT_EQ(codeOf(translated(bitcode)), OCL2SPV_CODE_INVALID_OPTION);
  }
}

TEST_F(CApi, TheLastWordOnAnExtensionCounts) {
  const std::string rotate = compile("kernel void k(global uint* p) { *p = sub_group_rotate(*p, 1); }");
  ocl2spv_options_set_fallbacks(options, false);
  ocl2spv_options_set_spirv_extension(options, nullptr, false);
  EXPECT_EQ(codeOf(translated(rotate)), OCL2SPV_CODE_TARGET_LACKS_FEATURE);
  for (const bool allowed : {true, false, true}) {
    ocl2spv_options_set_spirv_extension(options, "SPV_KHR_subgroup_rotate", allowed);
    EXPECT_EQ(ocl2spv_result_ok(translated(rotate).get()), allowed);
  }
}

TEST_F(CApi, AFailedSetterFailsTheTranslation) {
  const std::string bitcode = compile("kernel void k() {}");
  const ocl2spv_builtin unsized = {.name = "f"};
  const ocl2spv_builtin unnamed = {.struct_size = sizeof(ocl2spv_builtin)};
  const ocl2spv_builtin shortOfOperands = {.struct_size = sizeof(ocl2spv_builtin), .name = "f", .operand_count = 1};
  const std::vector<std::function<bool()>> setters = {
      [&] { return ocl2spv_options_set_environment(options, "vulkan"); },
      [&] { return ocl2spv_options_set_environment(options, nullptr); },
      [&] { return ocl2spv_options_set_max_spirv_version(options, 2, 0); },
      [&] { return ocl2spv_options_set_device_profile(options, "{", 1); },
      [&] { return ocl2spv_options_set_debug_info(options, 256); },
      [&] { return ocl2spv_options_add_kernel(options, nullptr); },
      [&] { return ocl2spv_options_add_builtin(options, nullptr); },
      [&] { return ocl2spv_options_add_builtin(options, &unsized); },
      [&] { return ocl2spv_options_add_builtin(options, &unnamed); },
      [&] { return ocl2spv_options_add_builtin(options, &shortOfOperands); }};
  for (const auto& set : setters) {
    reset();
    EXPECT_FALSE(set());
    EXPECT_EQ(codeOf(translated(bitcode)), OCL2SPV_CODE_INVALID_OPTION);
  }
}

TEST_F(CApi, TakesNullAnywhere) {
  const ocl2spv_input hollow = {"hollow", nullptr, 4};
  EXPECT_EQ(codeOf(own(ocl2spv_translate(&hollow, 1, nullptr))), OCL2SPV_CODE_INVALID_OPTION);
  EXPECT_EQ(codeOf(own(ocl2spv_translate(nullptr, 1, nullptr))), OCL2SPV_CODE_INVALID_OPTION);
  EXPECT_NE(codeOf(own(ocl2spv_translate(nullptr, 0, nullptr))), 0U);
  EXPECT_EQ(codeOf(own(ocl2spv_validate(nullptr, 0, nullptr))), OCL2SPV_CODE_INVALID_MODULE);
  EXPECT_EQ(codeOf(own(ocl2spv_disassemble(nullptr, 0))), OCL2SPV_CODE_INVALID_MODULE);
  EXPECT_FALSE(ocl2spv_options_set_library(nullptr, true));

  EXPECT_EQ(codeOf(own(nullptr)), OCL2SPV_CODE_LIMIT_EXCEEDED);
  EXPECT_EQ(ocl2spv_result_words(nullptr), nullptr);
  EXPECT_EQ(ocl2spv_result_reflection(nullptr), nullptr);
  EXPECT_STREQ(ocl2spv_result_assembly(nullptr), "");
  EXPECT_THAT(ocl2spv_result_log(nullptr), HasSubstr("out of memory"));
}

TEST_F(CApi, RegistersBuiltins) {
  const std::array<ocl2spv_operand, 2> swapped = {{{OCL2SPV_OPERAND_ARGUMENT, 1}, {OCL2SPV_OPERAND_CONSTANT, 9}}};
  const auto int16 = static_cast<std::uint32_t>(spv::Capability::Int16);
  const ocl2spv_builtin divide = {.struct_size = sizeof(ocl2spv_builtin),
                                  .name = "ninth",
                                  .parameters = "int, int",
                                  .kind = OCL2SPV_BUILTIN_INSTRUCTION,
                                  .opcode = static_cast<std::uint32_t>(spv::Op::OpSDiv),
                                  .operands = swapped.data(),
                                  .operand_count = swapped.size(),
                                  .capabilities = &int16,
                                  .capability_count = 1,
                                  .spirv_major = 1,
                                  .spirv_minor = 1};
  const ocl2spv_builtin kept = {.struct_size = sizeof(ocl2spv_builtin), .name = "sin", .kind = OCL2SPV_BUILTIN_IMPORT};
  EXPECT_TRUE(ocl2spv_options_add_builtin(options, &divide) && ocl2spv_options_add_builtin(options, &kept));
  const Words words = wordsOf(
      translated(compile("int ninth(int, int); kernel void k(global float* p) { *p = sin(*p) + ninth(1, 18); }")));

  const ModuleView module(words);
  EXPECT_EQ(module.constant(module.only(spv::Op::OpSDiv)[0]), 18U);
  EXPECT_EQ(module.constant(module.only(spv::Op::OpSDiv)[1]), 9U);
  EXPECT_TRUE(module.has(spv::Capability::Int16));
  EXPECT_EQ(module.version(), 0x00010100U);
  EXPECT_THAT(module.imports(), ElementsAre("_Z3sinf"));
  EXPECT_TRUE(ocl2spv_result_ok(own(ocl2spv_validate(words.data(), words.size(), options)).get()));
  EXPECT_FALSE(ocl2spv_result_ok(own(ocl2spv_validate(words.data(), words.size(), nullptr)).get()));
  EXPECT_THAT(ocl2spv_result_assembly(own(ocl2spv_disassemble(words.data(), words.size())).get()), HasSubstr("OpSDiv"));
}

TEST_F(CApi, Reflects) {
  const std::string bitcode = compile(R"(
    __attribute__((overloadable)) int __spirv_SpecConstant(int, int);
    kernel __attribute__((reqd_work_group_size(2, 3, 4))) void k(global const double* restrict in, write_only image2d_t image, short3 v) {
      volatile local double shared[5];
      shared[v.x] = *in * __spirv_SpecConstant(7, 99);
      barrier(CLK_LOCAL_MEM_FENCE);
      write_imagef(image, (int2)(0), (float4)(shared[v.y]));
    })",
                                      {.flags = "-cl-kernel-arg-info"});
  EXPECT_EQ(ocl2spv_result_reflection(translated(bitcode).get()), nullptr);
  ocl2spv_options_set_reflect(options, true);
  const ResultHandle result = translated(bitcode);
  const ocl2spv_reflection* facts = ocl2spv_result_reflection(result.get());
  ASSERT_NE(facts, nullptr);
  EXPECT_EQ(facts->json, toJson(tryTranslate(bitcode, {.reflect = true}).reflection.value()));
  EXPECT_EQ(facts->address_bits, 64U);
  ASSERT_EQ(facts->kernel_count, 1U);
  EXPECT_EQ(facts->kernels[1], nullptr);

  const ocl2spv_kernel& kernel = *facts->kernels[0];
  EXPECT_THAT(kernel.required_work_group_size, ElementsAre(2, 3, 4));
  EXPECT_THAT(kernel.work_group_size_hint, ElementsAre(0, 0, 0));
  EXPECT_EQ(kernel.local_memory_bytes, 40U);
  EXPECT_EQ(kernel.work_groups_in_local_memory, UINT64_MAX);
  EXPECT_TRUE(kernel.uses_barriers && kernel.uses_images && !kernel.uses_atomics && !kernel.uses_printf);
  EXPECT_THAT(listOf(kernel.capabilities), testing::Contains("Float64"));
  EXPECT_THAT(listOf(kernel.opencl_features), testing::Contains("cl_khr_fp64"));
  EXPECT_EQ(kernel.specialization_constants[0]->id, 7U);
  EXPECT_EQ(kernel.specialization_constants[0]->default_bits, 99U);

  ASSERT_EQ(kernel.argument_count, 3U);
  const ocl2spv_argument& in = *kernel.arguments[0];
  EXPECT_STREQ(in.name, "in");
  EXPECT_STREQ(in.type_name, "double*");
  EXPECT_EQ(in.kind, OCL2SPV_ARGUMENT_POINTER);
  EXPECT_EQ(in.address_space, OCL2SPV_SPACE_GLOBAL);
  EXPECT_TRUE(in.is_const && in.is_restrict && !in.is_volatile);
  EXPECT_EQ(kernel.arguments[1]->access, OCL2SPV_ACCESS_WRITE_ONLY);
  EXPECT_EQ(kernel.arguments[2]->size, 8U);
}

TEST_F(CApi, UsesTheHelperProcess) {
  const std::string bitcode = compile("kernel void k() {}");
  ocl2spv_options_set_isolation(options, buildPath("lib/ocl2spv/ocl2spv-helper").c_str(), 0, 0);
  EXPECT_EQ(wordsOf(translated(bitcode)), translateIr(bitcode));
  ocl2spv_options_set_isolation(options, buildPath("missing").c_str(), 0, 0);
  EXPECT_EQ(codeOf(translated(bitcode)), OCL2SPV_CODE_INPUT_OUTPUT);
}

}  // namespace
}  // namespace ocl2spv::test
