// Scopes, orders and instructions follow the environment and the device.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/translate.h"
#include "operands.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;

Target openCl12() { return {.environment = Environment::OpenCL12}; }

/// OpenCL 3.0 with nothing optional.
Target minimalDevice() { return {.device = DeviceProfile{.fenceCapabilities = {"relaxed", "acq_rel", "work_group"}}}; }

void expectMissing(const std::string& ir, Target target, const std::vector<std::string>& parts) {
  target.usesFallbacks = false;

  expectRefusal(ir, Code::TargetLacksFeature, parts, {.target = target});
}

constexpr const char* kLegacy = "barrier(1); read_mem_fence(2); atomic_add(gi, 1); atomic_dec(li)";

TEST(SyncTargets, OpenCl12HasOneScopeAndOneOrder) {
  EXPECT_EQ(syncsOf(functionWith(kLegacy), openCl12()),
            (Syncs{{OpControlBarrier, {kWorkgroup, kWorkgroup, kSeqCst | kLocal}},
                   {OpMemoryBarrier, {kWorkgroup, kSeqCst | kGlobal}},
                   {OpAtomicIAdd, {kDevice, kGlobal}},
                   {OpAtomicIDecrement, {kDevice, kLocal}}}));
  const std::string ir = irFunctionWith(R"(
      atomicrmw add ptr addrspace(1) %g, i32 1 monotonic
      atomicrmw add ptr addrspace(3) %l, i32 1 syncscope("workgroup") monotonic
      fence syncscope("workgroup") acquire)");
  EXPECT_EQ(syncsOf(ir, openCl12()), (Syncs{{OpAtomicIAdd, {kDevice, kGlobal}},
                                            {OpAtomicIAdd, {kDevice, kLocal}},
                                            {OpMemoryBarrier, {kWorkgroup, kSeqCst | kLocal | kGlobal}}}));
  EXPECT_EQ(syncsOf(functionWith("atomic_work_item_fence(1, n, memory_scope_work_group);"
                                 "atomic_exchange_explicit(g, 1, memory_order_relaxed, memory_scope_work_group)"),
                    openCl12()),
            (Syncs{{OpMemoryBarrier, {kWorkgroup, kSeqCst | kLocal}}, {OpAtomicExchange, {kDevice, kGlobal}}}));
}

TEST(SyncTargets, OpenCl12RefusesWhatItWouldWeaken) {
  expectMissing(functionWith("atomic_load(g)"), openCl12(), {"atomic_load", "memory_order_seq_cst", "OpenCL 2.0"});
  expectMissing(functionWith("atomic_load_explicit(g, n)"), openCl12(), {"memory_order_seq_cst"});
  expectMissing(functionWith("work_group_barrier(2, memory_scope_device)"), openCl12(), {"memory_scope_device"});
  expectMissing(irFunctionWith("atomicrmw add ptr addrspace(1) %g, i32 1 release"), openCl12(),
                {"memory_order_release"});
}

TEST(SyncTargets, LegacyFunctionsTakeWhatTheDeviceHas) {
  EXPECT_EQ(syncsOf(functionWith(kLegacy), minimalDevice()),
            (Syncs{{OpControlBarrier, {kWorkgroup, kWorkgroup, kAcqRel | kLocal}},
                   {OpMemoryBarrier, {kWorkgroup, kAcquire | kGlobal}},
                   {OpAtomicIAdd, {kWorkgroup, kGlobal}},
                   {OpAtomicIDecrement, {kWorkgroup, kLocal}}}));
}

TEST(SyncTargets, WhatTheProgramNamesMustBeOnTheDevice) {
  const auto expect = [](const std::string& source, const std::string& feature) {
    expectMissing(functionWith(source), minimalDevice(), {feature});
  };
  expect("atomic_load_explicit(g, memory_order_acquire, memory_scope_work_group)", "memory_order_acquire for atomics");
  expect("atomic_load_explicit(g, memory_order_relaxed)", "memory_scope_device for atomics");
  expect("atomic_work_item_fence(1, memory_order_seq_cst, memory_scope_work_group)", "memory_order_seq_cst for fences");
  expect("work_group_barrier(2, memory_scope_all_svm_devices)", "memory_scope_all_devices for fences");
  expect("sub_group_barrier(1)", "subgroups");
  expect("atom_inc((global long*)gi)", "cl_khr_int64_base_atomics");
  expect("atomic_fetch_add_explicit(gf, 1, memory_order_relaxed, memory_scope_work_group)", "cl_ext_float_atomics");
  expect("*gi = work_group_any(n)", "__opencl_c_work_group_collective_functions");
  Target uniformOnly = minimalDevice();
  uniformOnly.device->extensions.emplace_back("cl_khr_work_group_uniform_arithmetic");
  expectMissing(functionWith("*gi = work_group_reduce_mul(n)", "SPIRV uint work_group_reduce_mul(uint);"), uniformOnly,
                {"__opencl_c_work_group_collective_functions"});
}

TEST(SyncTargets, LlvmSystemScopeEndsAtTheDevice) {
  const std::string onGlobal = irFunctionWith("atomicrmw add ptr addrspace(1) %g, i32 1 monotonic");
  Target target = minimalDevice();
  expectMissing(onGlobal, target, {"memory_scope_device"});

  EXPECT_EQ(syncsOf(irFunctionWith("atomicrmw add ptr addrspace(3) %l, i32 1 monotonic"), target),
            (Syncs{{OpAtomicIAdd, {kWorkgroup, kLocal}}}));
  target.device->features = {"__opencl_c_atomic_scope_device"};
  EXPECT_EQ(syncsOf(onGlobal, target), (Syncs{{OpAtomicIAdd, {kDevice, kGlobal}}}));
}

TEST(SyncTargets, ComputedOperandsStayWithinTheDevice) {
  EXPECT_EQ(syncsOf(functionWith("atomic_work_item_fence(n, n, n)"), minimalDevice()),
            (Syncs{{OpMemoryBarrier, {kWorkgroup, kAcqRel | kLocal | kGlobal}}}));
}

TEST(SyncTargets, FloatUpdatesBecomeLoopsWithoutTheirExtension) {
  const std::string ir = irFunctionWith("atomicrmw fadd ptr addrspace(1) %g, half 1.0 monotonic");
  const ModuleView native(translateIr(ir));
  EXPECT_TRUE(native.has(spv::Capability::AtomicFloat16AddEXT));
  EXPECT_EQ(native.extensions(),
            (std::vector<std::string>{"SPV_EXT_shader_atomic_float_add", "SPV_EXT_shader_atomic_float16_add"}));

  const ModuleView loop(
      translateIr(ir, {.target = {.spirvExtensions = {.denied = {"SPV_EXT_shader_atomic_float_add"}}}}));
  EXPECT_TRUE(loop.extensions().empty());
  EXPECT_EQ(loop.count(OpAtomicCompareExchange), 1U);
}

}  // namespace
}  // namespace ocl2spv::test
