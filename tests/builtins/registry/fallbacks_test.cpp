// When fallbacks are used, what is said of them, and what stays an error.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Options onDeviceWith(std::vector<std::string> extensions) {
  return {.target = {.device = DeviceProfile{.extensions = std::move(extensions), .localMemoryBytes = 2048}}};
}

TEST(Fallbacks, AreNamedInRemarksAndForEachKernel) {
  const std::string ir = compile(R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      __attribute__((noinline)) static int total(int x) { return work_group_scan_inclusive_add(x); }
      kernel void both(global int* p, global half* q) { *p = total(*p), *q += 1; }
      kernel void neither(global int* p) { *p = 1; })");
  Options options = onDeviceWith({});
  options.reflect = options.remarks = true;
  const Result result = tryTranslate(ir, options);
  ASSERT_TRUE(result.ok()) << buildLog(result.diagnostics);
  EXPECT_THAT(buildLog(result.diagnostics),
              HasSubstr("total: a fallback stands for work_group_scan_inclusive_add [remark]"));
  const std::vector<Kernel>& kernels = result.reflection.value_or(Reflection()).kernels;
  ASSERT_EQ(kernels.size(), 2);
  EXPECT_THAT(kernels[0].fallbacks, ElementsAre("half", "work_group_scan_inclusive_add"));
  EXPECT_EQ(kernels[0].localMemoryBytes, 1092);
  EXPECT_THAT(kernels[1].fallbacks, ElementsAre());
  EXPECT_EQ(kernels[1].localMemoryBytes, 0);

  options.target.usesFallbacks = false;
  expectRefusal(ir, Code::TargetLacksFeature, {"__opencl_c_work_group_collective_functions"}, options);
  expectRefusal(ir, Code::TargetLacksFeature, {"cl_khr_fp16"}, options);
}

TEST(Fallbacks, TheirLocalMemoryCountsAgainstTheLimit) {
  expectRefusal(compile("kernel void k(global long* p) { *p = work_group_scan_inclusive_add(*p); }"),
                Code::LimitExceeded, {"uses 2184 bytes of local memory"}, onDeviceWith({}));
}

TEST(Fallbacks, ServeAnEnvironmentInBothWidthsOfAddress) {
  for (const char* triple : {"spir", "spir64"}) {
    const ModuleView module(translateSource(R"(
        kernel void k(global uint* p) { p[0] = work_group_reduce_add(bit_reverse(p[1])) + sub_group_shuffle_xor(p[2], 0); })",
                                            {.triple = triple}, {.target = {.environment = Environment::OpenCL12}}));
    EXPECT_FALSE(module.has(spv::Capability::Groups));
    EXPECT_EQ(module.has(spv::Capability::Int64), triple == std::string("spir64"));
  }
}

TEST(Fallbacks, StandForBuiltInVariablesToo) {
  const ModuleView module(translateIr(R"(
      @__spirv_BuiltInSubgroupSize = external addrspace(1) constant i32
      @__spirv_BuiltInSubgroupLeMaskKHR = external addrspace(1) constant <4 x i32>
      define spir_kernel void @k(ptr addrspace(1) %p) {
        %size = load i32, ptr addrspace(1) @__spirv_BuiltInSubgroupSize
        %word = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInSubgroupLeMaskKHR, i64 4)
        %sum = add i32 %size, %word
        store i32 %sum, ptr addrspace(1) %p
        ret void
      })",
                                      onDeviceWith({})));
  for (const Instruction& variable : module.all(spv::Op::OpVariable))
    EXPECT_NE(variable[0], static_cast<std::uint32_t>(spv::StorageClass::Input));
}

TEST(Fallbacks, GiveWayToACustomBuiltin) {
  Options options = onDeviceWith({});
  options.customBuiltins = {{.name = "bit_reverse",
                             .kind = CustomBuiltin::Kind::Instruction,
                             .opcode = static_cast<std::uint32_t>(spv::Op::OpNot)}};
  EXPECT_EQ(ModuleView(translateSource("kernel void k(global uint* p) { *p = bit_reverse(*p); }", {}, options))
                .count(spv::Op::OpNot),
            1);
}

TEST(Fallbacks, GatherASubGroupOnlyWhereItMayHaveParted) {
  Options options = onDeviceWith({"cl_khr_subgroups"});
  options.target.quirks = {{"all", false}};
  const auto switchesIf = [&](const std::string& condition) {
    return ModuleView(translateSource("kernel void k(global uint* p, uint n) { if (" + condition +
                                          ") *p = sub_group_non_uniform_reduce_add(*p); }",
                                      {}, options))
        .count(spv::Op::OpSwitch);
  };
  EXPECT_EQ(switchesIf("n > 3"), 0);
  EXPECT_NE(switchesIf("n > get_local_id(0)"), 0);
}

TEST(Fallbacks, CannotGatherTheCallersOfAnExportOrOfARecursion) {
  const std::string helper =
      "__attribute__((noinline)) uint sum(uint x) { return sub_group_non_uniform_reduce_add(x); }\n";
  Options options = onDeviceWith({"cl_khr_subgroups"});
  options.library = options.allowRecursion = true;
  expectRefusal(compile(helper), Code::TargetLacksFeature, {"sub_group_non_uniform_reduce_add", "another module"},
                options);
  const ModuleView module(translateSource(helper + "kernel void k(global uint* p) { *p = sum(*p); }", {}, options));
  EXPECT_THAT(module.exports(), testing::Not(testing::Contains("sum")));
  expectRefusal(compile(helper + R"(
      uint again(uint x) { return x < 2 ? x : again(sum(x) / 3) ^ again(x / 5); }
      kernel void k(global uint* p) { *p = again(p[get_local_id(0)]); })"),
                Code::Recursion, {"must bring all work-items"}, options);
}

TEST(Fallbacks, NeverWeakenAnAtomic) {
  const auto refuses = [](const std::string& call, const std::string& need) {
    expectRefusal(compile("kernel void k(global atomic_uint* p) { " + call + "; }"), Code::TargetLacksFeature, {need},
                  onDeviceWith({}));
  };
  refuses("atomic_fetch_add_explicit(p, 1, memory_order_acquire, memory_scope_work_group)", "memory_order_acquire");
  refuses("atomic_fetch_add_explicit(p, 1, memory_order_relaxed, memory_scope_all_svm_devices)",
          "memory_scope_all_devices");
  refuses("__sync_fetch_and_add((global uint*)p, 1)", "memory_scope_device");
  refuses("atomic_fetch_add_explicit((global atomic_double*)p, 1, memory_order_relaxed)", "cl_khr_");

  const ModuleView module(translateSource("kernel void k(global uint* p) { __sync_fetch_and_add(p, 1); }",
                                          {.flags = "-cl-std=CL1.2"}, onDeviceWith({})));
  EXPECT_EQ(module.constant(module.only(spv::Op::OpAtomicIAdd)[1]), static_cast<unsigned>(spv::Scope::Device));
  EXPECT_EQ(module.count(spv::Op::OpMemoryBarrier), 2);
}

TEST(Fallbacks, DoNotPrintTheBitsOfHalves) {
  expectRefusal(compile(R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void k(global half4* p) { printf("%v4hf", *p); })"),
                Code::TargetLacksFeature, {"cl_khr_fp16"}, onDeviceWith({}));
}

TEST(Fallbacks, DoNotRoundHalvesInAnotherMode) {
  Options options = onDeviceWith({});
  options.target.spirvExtensions.allowed = {"SPV_KHR_float_controls"};
  const auto squaring = [](const std::string& type) {
    return "target triple = \"spir64\"\ndefine spir_kernel void @k(ptr addrspace(1) %p) {\n%x = load " + type +
           ", ptr addrspace(1) %p\n%y = fmul " + type + " %x, %x\nstore " + type +
           " %y, ptr addrspace(1) %p\nret void\n}\n!spirv.ExecutionMode = !{!0}\n!0 = !{ptr @k, i32 4463, i32 16}";
  };
  translateIr(squaring("float"), options);
  expectRefusal(squaring("half"), Code::TargetLacksFeature, {"RoundingModeRTZ", "cl_khr_fp16"}, options);
}

TEST(CommonProfile, HasWhatEachDeviceHas) {
  const DeviceProfile old{.name = "old",
                          .environment = Environment::OpenCL21,
                          .addressBits = 64,
                          .spirvVersions = {{1, 0}, {1, 2}},
                          .extensions = {"cl_khr_fp64", "cl_ext_float_atomics"},
                          .localMemoryBytes = 4096,
                          .subGroupSizes = {8},
                          .driver = "pocl"};
  const DeviceProfile recent{
      .name = "recent",
      .spirvVersions = {{1, 4}},
      .extensions = {"cl_khr_fp16", "cl_ext_float_atomics"},
      .features = {"__opencl_c_subgroups", "__opencl_c_pipes", "__opencl_c_ext_fp16_local_atomic_add"},
      .maxWorkGroupSize = 64,
      .subGroupSizes = {16},
      .driver = "llvmpipe"};
  const DeviceProfile common = commonProfile({old, recent}).profile.value_or(DeviceProfile());
  EXPECT_EQ(common, (DeviceProfile{.name = "old + recent",
                                   .addressBits = 64,
                                   .spirvVersions = old.spirvVersions,
                                   .features = {"__opencl_c_int64", "__opencl_c_pipes", "__opencl_c_subgroups"},
                                   .localMemoryBytes = 4096,
                                   .maxWorkGroupSize = 64,
                                   .subGroupSizes = {0}}));
  EXPECT_EQ(parseDeviceProfile(toJson(common)).profile, common);
  EXPECT_EQ(commonProfile({old, old}).profile, old);
  expectRefusal(compile("__attribute__((intel_reqd_sub_group_size(8))) kernel void k() {}"), Code::LimitExceeded,
                {"sub-group size 8"}, {.target = {.device = common}});
  EXPECT_THAT(buildLog(commonProfile({old, {.addressBits = 32}}).diagnostics), HasSubstr("addresses differ"));
}

}  // namespace
}  // namespace ocl2spv::test
