// Profiles of live devices, and the modules that are made for them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <ocl2spv/query_device.hpp>

#include <string>
#include <vector>

#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

Options forThisDevice() { return {.target = {.device = queryDevice(Device::current().id(), clGetDeviceInfo)}}; }

TEST(LiveProfile, IsWhatTheToolPrints) {
  const DeviceProfile profile = queryDevice(Device::current().id(), clGetDeviceInfo);
  EXPECT_EQ(profile.localMemoryBytes, Device::current().info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE));
  EXPECT_EQ(profile.maxWorkGroupSize, Device::current().info<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  EXPECT_EQ(profile.addressBits, Device::current().info<cl_uint>(CL_DEVICE_ADDRESS_BITS));
  EXPECT_THAT(profile.maxWorkItemSizes, testing::SizeIs(3));
  EXPECT_GE(profile.environment, Environment::OpenCL30);
  EXPECT_THAT(profile.spirvVersions, testing::Contains(SpirvVersion{1, 2}));
  EXPECT_THAT(profile.features, testing::Contains("__opencl_c_images"));
  EXPECT_THAT(profile.fenceCapabilities, testing::IsSupersetOf({"relaxed", "acq_rel", "work_group"}));

  const std::string tool = buildPath("bin/ocl2spv-profile");
  EXPECT_EQ(parseDeviceProfile(outputOf(onRuntime({tool}))).profile, profile);
  EXPECT_EQ(runProcess(onRuntime({tool, "99"})).status, 1);
  EXPECT_EQ(runProcess({tool, "--what"}).status, 2);
}

TEST(LiveProfile, GivesModulesThatRun) {
  SKIP_WITHOUT(kGenericPointers);
  const Words words = translateSource(R"(
    __attribute__((noinline)) void bump(atomic_int* counter) { atomic_fetch_add(counter, 1); }
    kernel void k(global int* out, global atomic_float* sum) {
      const int i = get_global_id(0);
      bump((global atomic_int*)out);
      atomic_fetch_add_explicit(sum, 0.5f, memory_order_relaxed);
      work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
      const int total = work_group_reduce_add(i + 1);
      const int voters = popcount(sub_group_ballot(1).x) == get_sub_group_size();
      __builtin_assume(i < 4);
      out[i + 1] = (int)sqrt((double)(total * total)) + voters + __builtin_bitreverse32(i << 28);
    })",
                                      {}, forThisDevice());
  std::vector<int> out(5);
  std::vector<float> sum(1);
  // Intel's runtime has atomics on generic pointers only with this option.
  Program::fromSpirv(words, "-cl-std=CL3.0").run("k", {.global = {4}, .local = {4}}, {buffer(out), buffer(sum)});
  EXPECT_THAT(out, testing::ElementsAre(4, 11, 19, 15, 23));
  EXPECT_EQ(sum[0], 2.0F);
}

TEST(LiveProfile, GivesAModuleThatBuildsOrNamesTheFeature) {
  struct Case {
    std::string feature;
    std::string statement;
  };
  const std::vector<Case> cases{
      {"cl_khr_fp16", "((global half*)p)[0] *= ((global half*)p)[1]"},
      {"cl_khr_int64_base_atomics", "atom_inc((global long*)p)"},
      {"cl_khr_subgroup_shuffle", "*p = sub_group_shuffle(*p, 0)"},
      {"cl_khr_subgroup_shuffle_relative", "*p = sub_group_shuffle_up(*p, 1)"},
      {"cl_khr_subgroup_non_uniform_vote", "*p = sub_group_elect()"},
      {"cl_khr_subgroup_rotate", "*p = sub_group_rotate(*p, 1)"},
      {"cl_khr_extended_bit_ops", "*p = bit_reverse(*p)"},
      {"cl_khr_integer_dot_product", "*p = dot_4x8packed_uu_uint(p[0], p[1])"},
      {"cl_khr_kernel_clock", "*p = clock_read_device()"},
      {"cl_intel_subgroups", "*p = intel_sub_group_shuffle(*p, 0u)"},
  };
  const auto sourceOf = [](const std::string& body) {
    return "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global uint* p) {" + body + "}";
  };
  const Clang clang{.flags = "-cl-std=CL3.0", .fullHeader = true};
  std::string all;
  std::string offered;
  std::vector<std::string> lacking;
  for (const Case& each : cases) {
    all += each.statement + ";";
    if (Device::current().has(each.feature)) {
      offered += each.statement + ";";
    } else {
      lacking.push_back(each.feature);
    }
  }
  EXPECT_NO_THROW(Program::fromSpirv(translateSource(sourceOf(offered), clang, forThisDevice())));
  Options options = forThisDevice();
  options.target.usesFallbacks = false;
  const std::string log = buildLog(tryTranslate(compile(sourceOf(all), clang), options).diagnostics);
  for (const std::string& feature : lacking) EXPECT_THAT(log, testing::HasSubstr("needs " + feature));
  EXPECT_EQ(log.empty(), lacking.empty());
}

TEST(ClinfoReport, GivesTheProfileOfTheDeviceItself) {
  const TempFolder folder;
  const std::string report = folder.write("clinfo.json", outputOf(onRuntime({"clinfo", "--json"})));
  DeviceProfile reported =
      parseDeviceProfile(outputOf({buildPath("bin/ocl2spv-profile"), "--clinfo", report})).profile.value();
  const DeviceProfile asked = queryDevice(Device::current().id(), clGetDeviceInfo);
  // Debian 12's clinfo does not ask for all of these.
  EXPECT_THAT(reported.features, testing::IsSubsetOf(asked.features));
  reported.features = asked.features;
  if (Device::current().isMesa()) reported.subGroupSizes = asked.subGroupSizes;
  reported.spirvExtensions = asked.spirvExtensions;
  EXPECT_EQ(toJson(reported), toJson(asked));
}

}  // namespace
}  // namespace ocl2spv::test
