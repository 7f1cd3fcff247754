// Whole translations for environments and for made-up devices.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum Environment;
using enum spv::Op;

void expectLack(const std::string& bitcode, Target target, const std::vector<std::string>& parts) {
  target.usesFallbacks = false;

  expectRefusal(bitcode, Code::TargetLacksFeature, parts, {.target = target});
}

TEST(Environments, AllTakeAnOrdinaryProgram) {
  for (const char* level : {"-O0", "-O2"}) {
    const std::string bitcode = compile(R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
      kernel void k(global double* d, global half* h, global long* l, read_only image2d_t in, write_only image2d_t out) {
        if (d != NULL) d[0] = sqrt(d[1]);
        h[0] *= h[1];
        barrier(CLK_GLOBAL_MEM_FENCE);
        atom_add(l, popcount(l[1]));
        write_imagei(out, (int2)0, read_imagei(in, (int2)1));
      })",
                                        {.flags = std::string("-cl-std=CL1.2 ") + level});
    for (const Environment environment : {OpenCL12, OpenCL20, OpenCL21, OpenCL22, OpenCL30, OpenCL31}) {
      const ModuleView module(translateIr(bitcode, {.target = {.environment = environment}}));
      EXPECT_LE(module.version(), environment == OpenCL31 ? 0x10400 : 0x10000) << name(environment);
      EXPECT_THAT(module.extensions(), testing::IsEmpty());
    }
  }
}

TEST(Environments, OpenCl12FixesScopesAndOrders) {
  const ModuleView module(
      translateSource("kernel void k(local int* p) { atomic_inc(p); read_mem_fence(CLK_LOCAL_MEM_FENCE); }",
                      {.flags = "-cl-std=CL1.2"}, {.target = {.environment = OpenCL12}}));
  constexpr std::uint64_t kOrderBits = 0x1e;
  EXPECT_EQ(module.constant(module.only(OpAtomicIIncrement)[1]), 1);  // Device
  EXPECT_EQ(module.constant(module.only(OpAtomicIIncrement)[2]) & kOrderBits, 0);
  EXPECT_EQ(module.constant(module.only(OpMemoryBarrier)[0]), 2);  // Workgroup
  EXPECT_EQ(module.constant(module.only(OpMemoryBarrier)[1]) & kOrderBits, 0x10);
}

TEST(Environments, OpenCl12RefusesWhatCameLater) {
  const Target target{.environment = OpenCL12};
  expectLack(compile("kernel void k(read_only pipe int p, global uint* n) { *n = get_pipe_num_packets(p); }"), target,
             {"__opencl_c_pipes"});
  expectLack(compile("kernel void k(global int* p) { *p = work_group_reduce_add(*p); }"), target,
             {"work_group_reduce_add", "__opencl_c_work_group_collective_functions"});
  expectLack(compile("global int count; kernel void k(void) { ++count; }"), target,
             {"__opencl_c_program_scope_global_variables"});
}

TEST(Environments, NameTheCallTheExtensionAndAFlagThatHelps) {
  const std::string bitcode = compile("kernel void blur(global uint4* p) { *p = sub_group_ballot(p->x); }");
  expectLack(bitcode, {.environment = OpenCL22},
             {"kernel blur calls sub_group_ballot, which needs cl_khr_subgroup_ballot", "--spirv-max-version=1.3"});
  expectLack(bitcode, {.device = DeviceProfile{.name = "Tiny"}},
             {"kernel blur calls sub_group_ballot, which needs cl_khr_subgroup_ballot", "Tiny"});
  const Target raised{.environment = OpenCL22, .maxSpirvVersion = SpirvVersion{1, 3}};
  EXPECT_EQ(ModuleView(translateIr(bitcode, {.target = raised})).version(), 0x10300);
}

TEST(Devices, TakeTheLegacyAtomicsAndBarriersWithTheLeastOfOpenCl30) {
  const Options options{.target = {.device = DeviceProfile{}}};
  const ModuleView module(
      translateSource("kernel void k(global int* p) { atomic_inc(p); barrier(CLK_GLOBAL_MEM_FENCE); }",
                      {.flags = "-cl-std=CL1.2"}, options));
  EXPECT_EQ(module.constant(module.only(OpAtomicIIncrement)[1]), 2);    // Workgroup
  EXPECT_EQ(module.constant(module.only(OpControlBarrier)[2]), 0x208);  // AcquireRelease on global memory
  expectLack(compile("kernel void k(global double* p) { *p *= 3; }"), options.target, {"kernel k", "cl_khr_fp64"});
}

TEST(Devices, RefuseAnotherAddressWidth) {
  expectLack(compile("kernel void k(void) {}", {.triple = "spir"}), {.device = DeviceProfile{.addressBits = 64}},
             {"32-bit addresses", "spir64"});
}

TEST(Devices, HoldKernelsToTheirLimitsWithoutReflection) {
  const std::string bitcode = compile(R"(
    __attribute__((reqd_work_group_size(16, 4, 2), intel_reqd_sub_group_size(8)))
    kernel void k(global int* p) { volatile local int tile[256]; tile[p[0]] = 1; })");
  const DeviceProfile enough{.extensions = {"cl_khr_subgroups"},
                             .localMemoryBytes = 1024,
                             .maxWorkGroupSize = 128,
                             .maxWorkItemSizes = {16, 4, 2},
                             .subGroupSizes = {8, 16}};
  translateIr(bitcode, {.target = {.device = enough}});
  const auto expectPassed = [&](void (*lessen)(DeviceProfile&), const std::string& message) {
    Options options{.target = {.device = enough}};
    lessen(*options.target.device);
    EXPECT_EQ(expectRefusal(bitcode, Code::LimitExceeded, {message}, options).function, "k");
  };
  expectPassed([](DeviceProfile& d) { --d.localMemoryBytes; }, "1024 bytes of local memory, but the device has 1023");
  expectPassed([](DeviceProfile& d) { --d.maxWorkGroupSize; }, "128 work-items, but the device allows 127");
  expectPassed([](DeviceProfile& d) { --d.maxWorkItemSizes[2]; }, "2 in dimension 2");
  expectPassed([](DeviceProfile& d) { d.subGroupSizes[0] = 4; }, "sub-group size 8, but the device has 4, 16");
}

}  // namespace
}  // namespace ocl2spv::test
