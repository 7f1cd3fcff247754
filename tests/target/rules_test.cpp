#include "target/rules.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "support/refusal.h"

namespace ocl2spv::target {
namespace {

using enum Environment;
using enum spv::Capability;

/// Empty if the capability is allowed.
std::string lackOf(spv::Capability capability, const Target& target) {
  std::string lack;
  try {
    Rules(target).checkCapability(capability);
  } catch (const MissingFeature& missing) {
    lack = missing.what();
  }
  EXPECT_EQ(Rules(target).allowsCapability(capability), lack.empty());
  return lack;
}

TEST(Rules, AllowEverythingAndGrantNothingByDefault) {
  const Target target;
  for (std::uint32_t number = 0; number < 7000; ++number)
    EXPECT_EQ(lackOf(static_cast<spv::Capability>(number), target), "") << number;
  EXPECT_FALSE(Rules(target).grantsVersion(versionWord(1, 1)));
  EXPECT_FALSE(Rules(target).grantsSpirvExtension("SPV_KHR_expect_assume"));
}

TEST(Rules, LetAnEnvironmentHaveWhatItsDevicesCanHave) {
  for (const auto capability : {Float64, Float16, ImageBasic, Int64Atomics})
    EXPECT_EQ(lackOf(capability, {OpenCL12}), "");
  for (const auto capability : {GenericPointer, Pipes, DeviceEnqueue, Groups, ImageReadWrite}) {
    EXPECT_THAT(lackOf(capability, {OpenCL12}), testing::EndsWith("(--target-env=opencl2.0 or later)"));
    EXPECT_EQ(lackOf(capability, {OpenCL20}), "");
    EXPECT_EQ(lackOf(capability, {OpenCL30}), "");
  }
}

TEST(Rules, NameTheOpenClExtensionAndTheFlags) {
  EXPECT_EQ(lackOf(GroupNonUniformBallot, {OpenCL22}),
            "needs cl_khr_subgroup_ballot and SPIR-V 1.3 (--spirv-max-version=1.3)");
  EXPECT_EQ(lackOf(GroupNonUniformRotateKHR, {OpenCL30}),
            "needs cl_khr_subgroup_rotate and SPV_KHR_subgroup_rotate and SPIR-V 1.3 "
            "(--spirv-ext=+SPV_KHR_subgroup_rotate --spirv-max-version=1.3)");
  EXPECT_EQ(lackOf(GroupNonUniformRotateKHR, {OpenCL30, SpirvVersion{1, 3}, {.allowed = {"SPV_KHR_subgroup_rotate"}}}),
            "");
  EXPECT_EQ(lackOf(Float16, {.device = DeviceProfile{.name = "X"}}), "needs cl_khr_fp16 (not on the device \"X\")");
}

TEST(Rules, KnowWhatOpenCl31MadeCore) {
  for (const auto capability : {BitInstructions, DotProduct, GroupNonUniformRotateKHR, GroupNonUniformShuffle}) {
    EXPECT_NE(lackOf(capability, {OpenCL30}), "");
    EXPECT_EQ(lackOf(capability, {OpenCL31}), "");
    EXPECT_EQ(lackOf(capability, {.device = DeviceProfile{.environment = OpenCL31}}), "");
  }
  EXPECT_NE(lackOf(BitInstructions, {OpenCL31, {}, {.others = false}}), "");
  EXPECT_NE(lackOf(ShaderClockKHR, {OpenCL31}), "");
}

TEST(Rules, TakeADeviceAtItsWord) {
  Target target{.device = DeviceProfile{.addressBits = 32, .spirvVersions = {{1, 2}, {1, 0}}}};
  DeviceProfile& device = *target.device;
  for (const auto capability : {Int64, Float64, Pipes, Groups, ExpectAssumeKHR})
    EXPECT_NE(lackOf(capability, target), "");
  device.extensions = {"cles_khr_int64", "cl_khr_subgroup_ballot"};
  device.features = {"__opencl_c_fp64", "__opencl_c_subgroups"};
  device.spirvExtensions = {"SPV_KHR_expect_assume"};
  for (const auto capability : {Int64, Float64, Groups, ExpectAssumeKHR}) EXPECT_EQ(lackOf(capability, target), "");
  device.environment = OpenCL20;
  EXPECT_EQ(lackOf(Pipes, target), "");
  target.environment = OpenCL12;
  EXPECT_NE(lackOf(Pipes, target), "");
  EXPECT_THROW(Rules(target).checkAddressBits(64), MissingFeature);
}

TEST(Rules, DoNotLetFlagsWidenADevice) {
  const Target target{.maxSpirvVersion = SpirvVersion{1, 6},
                      .spirvExtensions = {.allowed = {"SPV_OWN"}, .others = true},
                      .device = DeviceProfile{.spirvVersions = {{1, 2}}, .extensions = {"cl_khr_subgroup_ballot"}}};
  EXPECT_EQ(lackOf(GroupNonUniformBallot, target), "needs cl_khr_subgroup_ballot and SPIR-V 1.3 (not on the device)");
  EXPECT_TRUE(Rules(target).grantsVersion(versionWord(1, 2)));
  EXPECT_FALSE(Rules(target).grantsVersion(versionWord(1, 3)));
  EXPECT_FALSE(Rules(target).allowsSpirvExtension("SPV_KHR_no_integer_wrap_decoration"));
  EXPECT_TRUE(Rules(target).allowsSpirvExtension(Extension::named("SPV_OWN")));
}

TEST(Rules, FollowTheDevicesScopesAndOrders) {
  constexpr auto kSequential = spv::MemorySemanticsMask::SequentiallyConsistent;
  const Target target{
      .device = DeviceProfile{.features = {"__opencl_c_atomic_scope_device"}, .fenceCapabilities = {"seq_cst"}}};
  const Rules rules(target);
  EXPECT_TRUE(rules.allowsScope(MemoryUse::Atomic, spv::Scope::Device));
  EXPECT_FALSE(rules.allowsScope(MemoryUse::Fence, spv::Scope::Device));
  EXPECT_FALSE(rules.allowsScope(MemoryUse::Atomic, spv::Scope::CrossDevice));
  EXPECT_FALSE(rules.allowsScope(MemoryUse::Fence, spv::Scope::Subgroup));
  EXPECT_TRUE(rules.allowsOrder(MemoryUse::Fence, kSequential));
  EXPECT_FALSE(rules.allowsOrder(MemoryUse::Atomic, kSequential));
  EXPECT_FALSE(rules.allowsOrder(MemoryUse::Atomic, spv::MemorySemanticsMask::Acquire));
}

}  // namespace
}  // namespace ocl2spv::target
