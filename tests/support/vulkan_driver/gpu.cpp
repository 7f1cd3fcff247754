#include "vulkan_driver/gpu.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace ocl2spv::vulkan {
namespace {

std::atomic<bool> hasComplaint = false;

VkBool32 complain(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                  const VkDebugUtilsMessengerCallbackDataEXT* message, void*) {
  const std::string_view rule = message->pMessageIdName != nullptr ? message->pMessageIdName : "";
  if (rule == "Loader Message") return VK_FALSE;
  std::fprintf(stderr, "%s: %s\n", std::string(rule).c_str(), message->pMessage);
  hasComplaint = true;
  return VK_TRUE;  // This keeps the call from the driver, which it might crash.
}

VkInstance openInstance() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  VkInstance instance = nullptr;
  const char* unchecked = std::getenv("OCL2SPV_VULKAN_UNCHECKED");
  if (unchecked != nullptr && std::string_view(unchecked) == "1") {
    check(vkCreateInstance(&info, nullptr, &instance), "opening Vulkan");
    return instance;
  }

  // By default, the layer falls silent about a rule after ten complaints, and keeps a cache among the user's files.
  setenv("VK_KHRONOS_VALIDATION_ENABLE_MESSAGE_LIMIT", "false", 1);
  setenv("VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING", "false", 1);
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  info.enabledLayerCount = info.enabledExtensionCount = 1;
  info.ppEnabledLayerNames = &layer;
  info.ppEnabledExtensionNames = &extension;
  check(vkCreateInstance(&info, nullptr, &instance), "opening Vulkan with the validation layer");

  const VkDebugUtilsMessengerCreateInfoEXT listener{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                                                                   VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                                                   VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
                                                    .pfnUserCallback = complain};
  const auto listen = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger = nullptr;
  check(listen(instance, &listener, nullptr, &messenger), "listening to the validation layer");
  return instance;
}

std::uint32_t computeFamily(VkPhysicalDevice device) {
  std::uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
  for (std::uint32_t i = 0; i < count; ++i) {
    if ((families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) return i;
  }
  throw std::runtime_error("the Vulkan device has no queue for compute");
}

bool offers(VkPhysicalDevice device, std::string_view extension) {
  std::uint32_t count = 0;
  check(vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr), "counting extensions");
  std::vector<VkExtensionProperties> all(count);
  check(vkEnumerateDeviceExtensionProperties(device, nullptr, &count, all.data()), "listing extensions");
  return std::ranges::any_of(all, [&](const VkExtensionProperties& one) { return one.extensionName == extension; });
}

VkDevice openDevice(const Gpu& gpu) {
  VulkanDevice on = gpu.facts;
  // These would hide a module's faults, or let it rely on what a profile does not demand of a device.
  on.features.robustBufferAccess = on.features13.robustImageAccess = VK_FALSE;
  on.features11.variablePointers = on.features11.variablePointersStorageBuffer = VK_FALSE;
  on.features12.scalarBlockLayout = VK_FALSE;
  on.features11.pNext = &on.features12;
  if (gpu.profile.environment >= Environment::Vulkan13) on.features12.pNext = &on.features13;

  const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, &on.features11, VK_TRUE};
  std::vector<const char*> extensions;
  if (gpu.hasStatistics) extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  if (gpu.profile.environment < Environment::Vulkan13)
    extensions.push_back(VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = gpu.queueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = gpu.hasStatistics ? static_cast<const void*>(&statistics) : &on.features11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data(),
                                .pEnabledFeatures = &on.features};
  VkDevice device = nullptr;
  check(vkCreateDevice(gpu.physical, &info, nullptr, &device), "opening the Vulkan device");
  return device;
}

Gpu openGpu() {
  Gpu gpu{.instance = openInstance()};
  std::uint32_t count = 1;
  if (vkEnumeratePhysicalDevices(gpu.instance, &count, &gpu.physical) < VK_SUCCESS || count == 0)
    throw std::runtime_error("no Vulkan device was found");
  gpu.facts = askVulkanDevice(vkGetInstanceProcAddr, gpu.instance, gpu.physical);
  gpu.profile = profileOf(gpu.facts);
  gpu.queueFamily = computeFamily(gpu.physical);
  gpu.hasStatistics = offers(gpu.physical, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  gpu.device = openDevice(gpu);
  return gpu;
}

}  // namespace

void check(VkResult result, std::string_view what) {
  if (hasComplaint.exchange(false)) throw std::runtime_error("the validation layer objects to " + std::string(what));
  if (result != VK_SUCCESS) throw std::runtime_error(std::string(what) + " failed with " + std::to_string(result));
}

const Gpu& gpu() {
  static const Gpu* const kGpu = new Gpu(openGpu());
  return *kGpu;
}

void submit(const std::function<void(VkCommandBuffer)>& record) {
  const auto pool = make("a command pool", vkCreateCommandPool, vkDestroyCommandPool,
                         {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = gpu().queueFamily});
  const VkCommandBufferAllocateInfo one{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool.get(), .commandBufferCount = 1};
  VkCommandBuffer commands = nullptr;
  check(vkAllocateCommandBuffers(gpu().device, &one, &commands), "a command buffer");
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin), "starting commands");
  record(commands);
  const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
  check(vkEndCommandBuffer(commands), "the commands");

  VkQueue queue = nullptr;
  vkGetDeviceQueue(gpu().device, gpu().queueFamily, 0, &queue);
  const VkSubmitInfo work{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  const VkResult result = vkQueueSubmit(queue, 1, &work, nullptr);
  check(result == VK_SUCCESS ? vkQueueWaitIdle(queue) : result, "running the commands");
}

}  // namespace ocl2spv::vulkan
