// The first Vulkan device, under the Khronos validation layer unless OCL2SPV_VULKAN_UNCHECKED is 1.
#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>

#include "vulkan_device.h"

namespace ocl2spv::vulkan {

/// Throws std::runtime_error if the call has failed, or if the layer has printed a complaint since the last check.
void check(VkResult result, std::string_view what);

/// Opened once for the process, and never closed: a driver may be gone by the time that static objects are destroyed.
struct Gpu {
  VkInstance instance = nullptr;
  VkPhysicalDevice physical = nullptr;
  VulkanDevice facts;
  DeviceProfile profile;
  std::uint32_t queueFamily = 0;
  bool hasStatistics = false;  ///< VK_KHR_pipeline_executable_properties
  VkDevice device = nullptr;
};

const Gpu& gpu();

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

template <class Handle>
using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

template <class Handle>
Owned<Handle> own(Handle handle, Destroy<Handle> destroy) {
  return {handle, [destroy](Handle old) { destroy(gpu().device, old, nullptr); }};
}

template <class Info, class Handle>
Owned<Handle> make(std::string_view what,
                   VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                   Destroy<Handle> destroy, const std::type_identity_t<Info>& info) {
  Handle handle = nullptr;
  check(create(gpu().device, &info, nullptr, &handle), what);
  return own(handle, destroy);
}

/// Runs the commands to their end. The host and later commands then see all that they wrote.
void submit(const std::function<void(VkCommandBuffer)>& record);

}  // namespace ocl2spv::vulkan
