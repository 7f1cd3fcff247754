// What a Vulkan device offers, in OpenCL's terms. The driver of the tests compiles this too, so it needs no library.
#pragma once

#include <vulkan/vulkan_core.h>
#include <ocl2spv/target.hpp>

namespace ocl2spv {

/// A device's answers, unchained. Those of a version that it lacks are zero.
struct VulkanDevice {
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceVulkan11Properties properties11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the device fills it in.
  VkPhysicalDeviceVulkan12Properties properties12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceVulkan13Properties properties13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features features13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

/// The instance must have been made for Vulkan 1.3.
VulkanDevice askVulkanDevice(PFN_vkGetInstanceProcAddr find, VkInstance instance, VkPhysicalDevice handle);

/// Throws std::runtime_error, naming what is missing, if the device cannot run the modules of ocl2spv.
DeviceProfile profileOf(const VulkanDevice& device);

}  // namespace ocl2spv
