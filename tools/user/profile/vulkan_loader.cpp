// Vulkan is loaded only when it is asked for, so that the program also starts on a machine without it.
#include "vulkan_loader.h"

#include <stdexcept>

#ifdef OCL2SPV_HAS_VULKAN
#include <dlfcn.h>

#include "vulkan_device.h"

namespace ocl2spv {
namespace {

FoundDevice describe(const VulkanDevice& device) try {
  return {profileOf(device)};
} catch (const std::runtime_error& lack) {
  return {{.name = device.properties.deviceName}, lack.what()};
}

}  // namespace

std::vector<FoundDevice> findVulkanDevices() {
  void* library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "vkGetInstanceProcAddr") : nullptr;
  if (entry == nullptr) throw std::runtime_error(std::string("cannot load Vulkan: ") + dlerror());
  const auto find = reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry);

  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance = nullptr;
  if (reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"))(&info, nullptr, &instance) !=
      VK_SUCCESS)
    return {};

  const auto enumerate = reinterpret_cast<PFN_vkEnumeratePhysicalDevices>(find(instance, "vkEnumeratePhysicalDevices"));
  std::uint32_t count = 0;
  if (enumerate(instance, &count, nullptr) != VK_SUCCESS) count = 0;
  std::vector<VkPhysicalDevice> handles(count);
  if (count != 0 && enumerate(instance, &count, handles.data()) < VK_SUCCESS) count = 0;
  std::vector<FoundDevice> devices(count);
  for (std::uint32_t i = 0; i < count; ++i) devices[i] = describe(askVulkanDevice(find, instance, handles[i]));
  reinterpret_cast<PFN_vkDestroyInstance>(find(instance, "vkDestroyInstance"))(instance, nullptr);
  return devices;
}

}  // namespace ocl2spv
#else
std::vector<ocl2spv::FoundDevice> ocl2spv::findVulkanDevices() {
  throw std::runtime_error("this program was built without the headers of Vulkan 1.3");
}
#endif
