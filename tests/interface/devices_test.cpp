// Targets that have only a part of what a program could use.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <ocl2spv/query_device.hpp>
#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;
using spv::Capability;
using testing::HasSubstr;

Options deviceWith(std::vector<std::string> extensions, std::vector<std::string> features) {
  features.insert(features.end(), {"__opencl_c_atomic_scope_device", "__opencl_c_generic_address_space"});
  extensions.insert(extensions.end(), {"cl_khr_fp64", "cl_khr_int64_base_atomics", "cl_khr_subgroups"});
  return {.target = {.device = DeviceProfile{.extensions = extensions, .features = features}}};
}

std::string atomic(const std::string& operation, int space, const std::string& operand) {
  const std::string pointer = "ptr addrspace(" + std::to_string(space) + ") %p";
  return "define spir_func void @f(" + pointer + ") {\natomicrmw " + operation + " " + pointer + ", " + operand +
         " monotonic\nret void }";
}

TEST(PartialDevice, HasFloatAtomicsByWidthOperationAndMemory) {
  const Options options = deviceWith({"cl_ext_float_atomics"}, {"__opencl_c_ext_fp32_global_atomic_add"});
  EXPECT_EQ(ModuleView(translateIr(atomic("fadd", 1, "float 1.0"), options)).count(OpAtomicFAddEXT), 1U);
  for (const std::string& ir : {atomic("fadd", 3, "float 1.0"), atomic("fsub", 4, "float 1.0"),
                                atomic("fadd", 1, "double 1.0"), atomic("fmax", 1, "float 1.0")}) {
    const ModuleView view(translateIr(ir, options));
    EXPECT_EQ(view.count(OpAtomicCompareExchange), 1U) << ir;
    EXPECT_THAT(view.extensions(), testing::IsEmpty()) << ir;
    EXPECT_THAT(buildLog(validate(translateIr(ir), options.target)), HasSubstr("__opencl_c_ext_fp")) << ir;
  }
}

TEST(PartialDevice, ThatNamesNoPartHasThemAll) {
  const ModuleView view(translateIr(atomic("fmax", 4, "double 1.0"), deviceWith({"cl_ext_float_atomics"}, {})));
  EXPECT_TRUE(view.has(Capability::AtomicFloat64MinMaxEXT));
}

TEST(PartialDevice, LoopsForExtendedAtomicsThatItLacks) {
  const std::string ir = atomic("umax", 1, "i64 1");
  EXPECT_EQ(ModuleView(translateIr(ir, deviceWith({}, {}))).count(OpAtomicUMax), 0U);
  EXPECT_EQ(ModuleView(translateIr(ir, deviceWith({"cl_khr_int64_extended_atomics"}, {}))).count(OpAtomicUMax), 1U);
  EXPECT_EQ(ModuleView(translateIr(atomic("add", 1, "i64 1"), deviceWith({}, {}))).count(OpAtomicIAdd), 1U);
}

TEST(PartialDevice, GetsThePackedDotProduct) {
  const std::string ir = R"(declare spir_func i32 @_Z3dotDv4_cS_(<4 x i8>, <4 x i8>)
    define spir_func i32 @f(<4 x i8> %v) { %d = call spir_func i32 @_Z3dotDv4_cS_(<4 x i8> %v, <4 x i8> %v) ret i32 %d })";
  const Options options =
      deviceWith({"cl_khr_integer_dot_product"}, {"__opencl_c_integer_dot_product_input_4x8bit_packed"});
  const ModuleView view(translateIr(ir, options));
  EXPECT_TRUE(view.has(Capability::DotProductInput4x8BitPacked));
  EXPECT_FALSE(view.has(Capability::DotProductInput4x8Bit));
  EXPECT_THAT(buildLog(validate(translateIr(ir), options.target)), HasSubstr("input_4x8bit (not on the device)"));
}

TEST(PartialDevice, RefusesAClockThatItLacks) {
  const Options options = deviceWith({"cl_khr_kernel_clock"}, {"__opencl_c_kernel_clock_scope_sub_group"});
  const auto reading = [](const std::string& symbol, const std::string& type, const std::string& argument) {
    return "declare i64 @" + symbol + "(" + type + ")\ndefine i64 @f() { %t = call i64 @" + symbol + "(" + type +
           argument + ") ret i64 %t }";
  };
  EXPECT_TRUE(tryTranslate(reading("_Z20clock_read_sub_groupv", "", ""), options).ok());
  for (const std::string& ir :
       {reading("_Z17clock_read_devicev", "", ""), reading("_Z20__spirv_ReadClockKHRi", "i32", " 1")}) {
    expectRefusal(ir, Code::TargetLacksFeature, {"__opencl_c_kernel_clock_scope_device"}, options);
    EXPECT_THAT(buildLog(validate(tryTranslate(ir).words, options.target)), HasSubstr("clock_scope_device"));
  }
}

/// A device without SPIR-V that tells of its extensions' parts only when it is asked for them.
std::int32_t answer(_cl_device_id* /*device*/, std::uint32_t query, std::size_t /*room*/, void* value,
                    std::size_t* size) {
  const auto reply = [&](const auto& bytes) {
    if (value != nullptr) std::memcpy(value, &bytes, sizeof bytes);
    if (size != nullptr) *size = sizeof bytes;
    return 0;
  };
  switch (query) {
    case 0x1030: return reply("cl_ext_float_atomics cl_khr_integer_dot_product cl_khr_kernel_clock");
    case 0x1073: return reply(std::uint64_t{1});
    case 0x1076: return reply(std::uint64_t{4});
    case 0x4231: return reply(std::uint64_t{1 | 2 | 1 << 18});
    case 0x4233: return reply(std::uint64_t{1 << 16});
    default: return -30;
  }
}

TEST(PartialDevice, IsAskedForItsParts) {
  EXPECT_THAT(queryDevice(nullptr, answer).features,
              testing::UnorderedElementsAre(
                  "__opencl_c_ext_fp16_local_atomic_load_store", "__opencl_c_ext_fp32_global_atomic_add",
                  "__opencl_c_ext_fp32_local_atomic_min_max", "__opencl_c_integer_dot_product_input_4x8bit_packed",
                  "__opencl_c_kernel_clock_scope_sub_group"));
  EXPECT_TRUE(queryDevice(nullptr, answer).takesNoSpirv);
}

TEST(PartialDevice, LosesAnExtensionOfWhichItHasNoPart) {
  const auto withoutClocks = [](_cl_device_id* device, std::uint32_t query, std::size_t room, void* value,
                                std::size_t* size) {
    const std::int32_t status = answer(device, query, room, value, size);
    if (query == 0x1076 && value != nullptr) std::memset(value, 0, room);
    return status;
  };
  EXPECT_THAT(queryDevice(nullptr, withoutClocks).extensions,
              testing::ElementsAre("cl_ext_float_atomics", "cl_khr_integer_dot_product"));
}

std::string logFor(const DeviceProfile& device) {
  const Result result = tryTranslate("define spir_kernel void @k() { ret void }", {.target = {.device = device}});
  EXPECT_TRUE(result.ok());
  return buildLog(result.diagnostics);
}

DeviceProfile parsed(const std::string& json) { return parseDeviceProfile(json).profile.value(); }

TEST(DeviceWithoutSpirv, GetsAWarningHoweverItsProfileWasMade) {
  const DeviceProfile queried = queryDevice(nullptr, answer);
  EXPECT_EQ(parsed(toJson(queried)), queried);
  EXPECT_THAT(logFor(queried), HasSubstr("warning: the device takes no SPIR-V"));
  EXPECT_THAT(logFor(parsed(R"({"version": 1, "name": "Old", "spirvVersions": []})")),
              HasSubstr("\"Old\" takes no SPIR-V"));
}

TEST(DeviceWithoutSpirv, IsNotOneWhoseVersionsAreUnknown) {
  EXPECT_EQ(logFor(parsed(R"({"version": 1})")), "");
  EXPECT_EQ(logFor(parsed(toJson(DeviceProfile{}))), "");
}

const Options kOpenCl12{.target = {.environment = Environment::OpenCL12}};

std::string usingTable(const std::string& body) {
  return "@table = internal addrspace(1) constant [2 x i32] [i32 5, i32 6]\n"
         "define spir_kernel void @k(ptr addrspace(1) %out, i1 %c) {\n" +
         body + "\nret void }";
}

TEST(GlobalConstants, MoveOnlyWhereTheTargetLacksGlobalVariables) {
  const std::string ir = usingTable("%v = load i32, ptr addrspace(1) @table\nstore i32 %v, ptr addrspace(1) %out");
  const auto storageIn = [](const Words& words) { return spv::StorageClass{ModuleView(words).only(OpVariable)[0]}; };
  EXPECT_EQ(storageIn(translateIr(ir, kOpenCl12)), spv::StorageClass::UniformConstant);
  EXPECT_EQ(storageIn(translateIr(ir)), spv::StorageClass::CrossWorkgroup);
  EXPECT_THAT(buildLog(validate(translateIr(ir), kOpenCl12.target)), HasSubstr("program_scope_global_variables"));
}

TEST(GlobalConstants, AreRefusedWhereTheirAddressMustStayGlobal) {
  for (const char* body : {"store ptr addrspace(1) @table, ptr addrspace(1) %out",
                           "store i64 ptrtoint (ptr addrspace(1) @table to i64), ptr addrspace(1) %out",
                           "select i1 %c, ptr addrspace(1) @table, ptr addrspace(1) %out"}) {
    expectRefusal(usingTable(body), Code::TargetLacksFeature, {"table", "program_scope_global_variables", "in k"},
                  kOpenCl12);
  }
}

/// Only the debug information keeps the generic pointer.
const std::string& debugged() {
  static const std::string bitcode = compile(
      "static void twice(uint* p) { *p *= 2; }\nkernel void k(global uint* out) { uint x = *out; twice(&x); *out = x; "
      "}",
      {.flags = "-g"});
  return bitcode;
}

bool hasMoreThanLines(const Options& options) {
  const ModuleView view(translateIr(debugged(), options));
  EXPECT_GT(view.count(OpLine), 0U);
  return std::ranges::any_of(view.all(OpExtInstImport),
                             [](const Instruction& set) { return set.string(0) == "OpenCL.DebugInfo.100"; });
}

TEST(DebugTargets, GetLinesUnlessTheyHaveTheExtensionOrTheUserAsks) {
  EXPECT_TRUE(hasMoreThanLines({}));
  for (const Environment environment : {Environment::OpenCL12, Environment::OpenCL20, Environment::OpenCL30}) {
    EXPECT_FALSE(hasMoreThanLines({.target = {.environment = environment}}));
    EXPECT_TRUE(hasMoreThanLines({.target = {.environment = environment}, .debugInfo = DebugInfo::Forced}));
  }
  EXPECT_FALSE(hasMoreThanLines({.target = {.device = DeviceProfile{}}, .debugInfo = DebugInfo::Forced}));
  EXPECT_TRUE(hasMoreThanLines(deviceWith({"cl_khr_spirv_extended_debug_info"}, {})));
  EXPECT_THAT(buildLog(validate(translateIr(debugged()), deviceWith({}, {}).target)), HasSubstr("extended_debug_info"));
}

TEST(DebugTargets, DeclareGenericPointersOnlyIfTheyHaveThem) {
  EXPECT_TRUE(ModuleView(translateIr(debugged())).has(Capability::GenericPointer));
  const DeviceProfile device{.extensions = {"cl_khr_spirv_extended_debug_info"}};
  EXPECT_FALSE(ModuleView(translateIr(debugged(), {.target = {.device = device}})).has(Capability::GenericPointer));
}

}  // namespace
}  // namespace ocl2spv::test
