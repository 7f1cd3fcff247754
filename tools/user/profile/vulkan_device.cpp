#include "vulkan_device.h"

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace ocl2spv {
namespace {

bool hasVulkan13(const VulkanDevice& device) { return device.properties.apiVersion >= VK_API_VERSION_1_3; }

void demandBasics(const VulkanDevice& device) {
  const std::string name = device.properties.deviceName;
  if (device.properties.apiVersion < VK_API_VERSION_1_2) throw std::runtime_error(name + " lacks Vulkan 1.2");
  std::string missing;
  for (const auto& [feature, isThere] : {std::pair{"bufferDeviceAddress", device.features12.bufferDeviceAddress},
                                         {"shaderInt64", device.features.shaderInt64},
                                         {"shaderInt16", device.features.shaderInt16},
                                         {"shaderInt8", device.features12.shaderInt8},
                                         {"storageBuffer16BitAccess", device.features11.storageBuffer16BitAccess},
                                         {"storageBuffer8BitAccess", device.features12.storageBuffer8BitAccess},
                                         {"vulkanMemoryModel", device.features12.vulkanMemoryModel}}) {
    if (isThere == VK_FALSE) missing += (missing.empty() ? "" : ", ") + std::string(feature);
  }
  if (!missing.empty()) throw std::runtime_error(name + " lacks these features of Vulkan: " + missing);
}

/// Whether a float control can be set for floats of 16, 32 and 64 bits.
struct Widths {
  VkBool32 has16;
  VkBool32 has32;
  VkBool32 has64;
};

/// Sets the mode for doubles, and for floats if asked. Widths that the device ties together all get it, or none does.
void addMode(std::vector<std::string>& modes, const std::string& mode, Widths widths,
             VkShaderFloatControlsIndependence independence, bool isForFloats) {
  const bool tiesHalves = independence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;
  const bool tiesFloats = independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  const bool sets64 = widths.has64 && (widths.has16 || !tiesHalves) && (widths.has32 || !tiesFloats);
  if (sets64 && tiesHalves) modes.push_back(mode + "16");
  if (tiesFloats ? sets64 : isForFloats && widths.has32) modes.push_back(mode + "32");
  if (sets64) modes.push_back(mode + "64");
}

std::vector<std::string> floatControlsOf(const VkPhysicalDeviceVulkan12Properties& has) {
  std::vector<std::string> modes;
  // OpenCL lets floats lose their denormals, but not doubles.
  addMode(modes, "DenormPreserve",
          {has.shaderDenormPreserveFloat16, has.shaderDenormPreserveFloat32, has.shaderDenormPreserveFloat64},
          has.denormBehaviorIndependence, /*isForFloats=*/false);
  addMode(modes, "RoundingModeRTE",
          {has.shaderRoundingModeRTEFloat16, has.shaderRoundingModeRTEFloat32, has.shaderRoundingModeRTEFloat64},
          has.roundingModeIndependence, /*isForFloats=*/true);
  if (has.shaderSignedZeroInfNanPreserveFloat32) modes.emplace_back("SignedZeroInfNanPreserve32");
  if (has.shaderSignedZeroInfNanPreserveFloat64) modes.emplace_back("SignedZeroInfNanPreserve64");
  return modes;
}

void addSubGroups(const VulkanDevice& device, DeviceProfile& profile) {
  const VkPhysicalDeviceVulkan11Properties& groups = device.properties11;
  // A kernel can choose its size only where a pipeline can.
  const VkPhysicalDeviceVulkan13Properties& range = device.properties13;
  if (device.features13.subgroupSizeControl && (range.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
    for (std::uint64_t size = std::max(range.minSubgroupSize, 1U); size <= range.maxSubgroupSize; size *= 2)
      profile.subGroupSizes.push_back(size);
  } else {
    profile.subGroupSizes = {groups.subgroupSize};
  }

  constexpr VkFlags kLeast = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
                             VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT;
  if ((groups.subgroupSupportedStages & VK_SHADER_STAGE_COMPUTE_BIT) == 0) return;
  if ((groups.subgroupSupportedOperations & kLeast) != kLeast) return;
  profile.features.emplace_back("__opencl_c_subgroups");
  for (const auto& [extension, bit] : {std::pair{"cl_khr_subgroups", VK_SUBGROUP_FEATURE_BASIC_BIT},
                                       {"cl_khr_subgroup_extended_types", VK_SUBGROUP_FEATURE_BASIC_BIT},
                                       {"cl_khr_subgroup_non_uniform_vote", VK_SUBGROUP_FEATURE_VOTE_BIT},
                                       {"cl_khr_subgroup_ballot", VK_SUBGROUP_FEATURE_BALLOT_BIT},
                                       {"cl_khr_subgroup_non_uniform_arithmetic", VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
                                       {"cl_khr_subgroup_shuffle", VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
                                       {"cl_khr_subgroup_shuffle_relative", VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT},
                                       {"cl_khr_subgroup_clustered_reduce", VK_SUBGROUP_FEATURE_CLUSTERED_BIT}}) {
    if ((groups.subgroupSupportedOperations & bit) != 0) profile.extensions.emplace_back(extension);
  }
}

void addLanguage(const VulkanDevice& device, DeviceProfile& profile) {
  profile.extensions = {"cl_khr_3d_image_writes",
                        "cl_khr_byte_addressable_store",
                        "cl_khr_fp16",
                        "cl_khr_global_int32_base_atomics",
                        "cl_khr_global_int32_extended_atomics",
                        "cl_khr_local_int32_base_atomics",
                        "cl_khr_local_int32_extended_atomics"};
  profile.features = {"__opencl_c_3d_image_writes",
                      "__opencl_c_atomic_order_acq_rel",
                      "__opencl_c_atomic_order_seq_cst",
                      "__opencl_c_atomic_scope_device",
                      "__opencl_c_images",
                      "__opencl_c_int64",
                      "__opencl_c_program_scope_global_variables"};
  if (device.features.shaderFloat64) {
    profile.extensions.emplace_back("cl_khr_fp64");
    profile.features.emplace_back("__opencl_c_fp64");
  }
  if (device.features12.shaderBufferInt64Atomics && device.features12.shaderSharedInt64Atomics) {
    profile.extensions.emplace_back("cl_khr_int64_base_atomics");
    profile.extensions.emplace_back("cl_khr_int64_extended_atomics");
  }
  if (device.features.shaderStorageImageReadWithoutFormat)
    profile.features.emplace_back("__opencl_c_read_write_images");
  addSubGroups(device, profile);
  std::ranges::sort(profile.extensions);
  std::ranges::sort(profile.features);
}

void addDriver(const VkPhysicalDeviceVulkan12Properties& driver, DeviceProfile& profile) {
  profile.driver = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? "llvmpipe" : driver.driverName;
  for (char& letter : profile.driver) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  // Each vendor packs the number driverVersion in its own way. Mesa's text is "Mesa " and what its OpenCL driver says.
  profile.driverVersion = driver.driverInfo;
  if (const std::string mesa = "Mesa "; profile.driverVersion.starts_with(mesa))
    profile.driverVersion.erase(0, mesa.size());
}

}  // namespace

VulkanDevice askVulkanDevice(PFN_vkGetInstanceProcAddr find, VkInstance instance, VkPhysicalDevice handle) {
  VulkanDevice device;
  reinterpret_cast<PFN_vkGetPhysicalDeviceProperties>(find(instance, "vkGetPhysicalDeviceProperties"))(
      handle, &device.properties);
  if (device.properties.apiVersion < VK_API_VERSION_1_2) return device;

  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &device.properties11};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &device.features11};
  device.properties11.pNext = &device.properties12;
  device.features11.pNext = &device.features12;
  if (hasVulkan13(device)) {
    device.properties12.pNext = &device.properties13;
    device.features12.pNext = &device.features13;
  }
  reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(find(instance, "vkGetPhysicalDeviceProperties2"))(handle,
                                                                                                         &properties);
  reinterpret_cast<PFN_vkGetPhysicalDeviceFeatures2>(find(instance, "vkGetPhysicalDeviceFeatures2"))(handle, &features);
  device.features = features.features;
  device.properties11.pNext = device.properties12.pNext = device.features11.pNext = device.features12.pNext = nullptr;
  return device;
}

DeviceProfile profileOf(const VulkanDevice& device) {
  demandBasics(device);
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  DeviceProfile profile;
  profile.name = device.properties.deviceName;
  profile.environment = hasVulkan13(device) ? Environment::Vulkan13 : Environment::Vulkan12;
  profile.addressBits = 64;
  for (unsigned minor = 0; minor <= (hasVulkan13(device) ? 6U : 5U); ++minor)
    profile.spirvVersions.push_back({1, minor});
  profile.fenceCapabilities = {"relaxed", "acq_rel", "work_group", "device"};
  profile.localMemoryBytes = limits.maxComputeSharedMemorySize;
  profile.maxWorkGroupSize = limits.maxComputeWorkGroupInvocations;
  profile.maxWorkItemSizes.assign(std::begin(limits.maxComputeWorkGroupSize), std::end(limits.maxComputeWorkGroupSize));
  profile.maxParameterBytes = limits.maxUniformBufferRange;
  profile.maxPushConstantBytes = limits.maxPushConstantsSize;
  profile.floatControls = floatControlsOf(device.properties12);
  addLanguage(device, profile);
  addDriver(device.properties12, profile);
  return profile;
}

}  // namespace ocl2spv
