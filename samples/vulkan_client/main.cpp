// Translates the bitcode of sum_of_squares.cl for Vulkan, learns by reflection where its arguments go, and runs it on
// the first device. To stay short, it leaves its Vulkan objects to the end of the process.
//
//   vulkan_client sum_of_squares.bc

#include <vulkan/vulkan.h>
#include <ocl2spv/ocl2spv.hpp>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void check(VkResult result) {
  if (result < VK_SUCCESS) throw std::runtime_error("Vulkan failed with " + std::to_string(result));
}

ocl2spv::Result translateForVulkan(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  const std::string bitcode(std::istreambuf_iterator<char>(file), {});

  ocl2spv::Options options;
  options.target.environment = ocl2spv::Environment::Vulkan12;
  options.reflect = true;
  ocl2spv::Result result = ocl2spv::translate({path, bitcode}, options);
  for (const ocl2spv::Diagnostic& diagnostic : result.diagnostics) std::cerr << ocl2spv::format(diagnostic) << '\n';
  if (!result.ok()) throw std::runtime_error("the translation failed");
  return result;
}

struct Gpu {
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  std::uint32_t family = 0;
};

Gpu openGpu() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                          .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  check(vkCreateInstance(&instanceInfo, nullptr, &instance));
  Gpu gpu;
  std::uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(instance, &count, &gpu.physical));
  if (count == 0) throw std::runtime_error("there is no Vulkan device");

  vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical, &count, families.data());
  while ((families.at(gpu.family).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) ++gpu.family;

  // All that the device has is turned on: a module needs device addresses, the memory model and integers of each width.
  VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
  vkGetPhysicalDeviceFeatures2(gpu.physical, &features);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, gpu.family, 1, &priority};
  // The module describes itself in instructions that Vulkan 1.2 takes only with this extension.
  const char* extension = VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME;
  const VkDeviceCreateInfo deviceInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &features,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount = 1,
                                      .ppEnabledExtensionNames = &extension};
  check(vkCreateDevice(gpu.physical, &deviceInfo, nullptr, &gpu.device));
  return gpu;
}

/// The same words, as the host and a kernel see them.
struct Buffer {
  std::span<std::uint32_t> words;
  VkDeviceAddress address = 0;
};

Buffer makeBuffer(const Gpu& gpu, std::size_t count) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = count * sizeof(std::uint32_t),
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkBuffer buffer = VK_NULL_HANDLE;
  check(vkCreateBuffer(gpu.device, &info, nullptr, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(gpu.device, buffer, &needs);

  // Vulkan promises a type of memory with both properties.
  constexpr VkFlags kShared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties all;
  vkGetPhysicalDeviceMemoryProperties(gpu.physical, &all);
  std::uint32_t type = 0;
  while ((needs.memoryTypeBits >> type & 1) == 0 || (all.memoryTypes[type].propertyFlags & kShared) != kShared) ++type;
  const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                        VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  check(vkAllocateMemory(gpu.device, &allocation, nullptr, &memory));
  check(vkBindBufferMemory(gpu.device, buffer, memory, 0));

  void* mapped = nullptr;
  check(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  const VkBufferDeviceAddressInfo which{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer};
  return {{static_cast<std::uint32_t*>(mapped), count}, vkGetBufferDeviceAddress(gpu.device, &which)};
}

struct Pipeline {
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkPipeline handle = VK_NULL_HANDLE;
};

Pipeline makePipeline(const Gpu& gpu, const ocl2spv::Result& result, const ocl2spv::WorkGroupSize& groupSize) {
  const ocl2spv::VulkanInterface& interface = result.reflection.value().vulkan.value();
  const ocl2spv::VulkanKernel& kernel = interface.kernels.at(0);
  const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = result.words.size() * sizeof(std::uint32_t),
                                      .pCode = result.words.data()};
  VkShaderModule module = VK_NULL_HANDLE;
  check(vkCreateShaderModule(gpu.device, &code, nullptr, &module));

  // A kernel with few arguments, and no image or sampler, needs no descriptors.
  Pipeline pipeline;
  const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel.pushConstantBytes};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &range};
  check(vkCreatePipelineLayout(gpu.device, &layout, nullptr, &pipeline.layout));

  std::array<VkSpecializationMapEntry, 3> entries{};
  for (std::uint32_t axis = 0; axis < 3; ++axis) entries[axis] = {interface.workGroupSizeIds[axis], 4 * axis, 4};
  const VkSpecializationInfo constants{3, entries.data(), sizeof groupSize, groupSize.data()};
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .module = module,
                                                   .pName = kernel.name.c_str(),
                                                   .pSpecializationInfo = &constants},
                                         .layout = pipeline.layout};
  check(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline.handle));
  return pipeline;
}

void dispatch(const Gpu& gpu, const Pipeline& pipeline, const std::vector<char>& pushed, std::uint32_t groups) {
  const VkCommandPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .queueFamilyIndex = gpu.family};
  VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  check(vkCreateCommandPool(gpu.device, &poolInfo, nullptr, &one.commandPool));
  VkCommandBuffer commands = VK_NULL_HANDLE;
  check(vkAllocateCommandBuffers(gpu.device, &one, &commands));

  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
  vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, pushed.size(), pushed.data());
  vkCmdDispatch(commands, groups, 1, 1);
  const VkMemoryBarrier toHost{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0,
                       nullptr, 0, nullptr);
  check(vkEndCommandBuffer(commands));

  VkQueue queue = VK_NULL_HANDLE;
  vkGetDeviceQueue(gpu.device, gpu.family, 0, &queue);
  const VkSubmitInfo work{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(queue));
}

bool run(const std::string& path) {
  constexpr std::uint32_t kCount = 256;
  const ocl2spv::Result result = translateForVulkan(path);
  const ocl2spv::WorkGroupSize groupSize = result.reflection.value().kernels.at(0).requiredWorkGroupSize.value();
  const ocl2spv::VulkanKernel& kernel = result.reflection->vulkan.value().kernels.at(0);
  std::cout << kernel.name << " needs groups of " << groupSize[0] << '\n';

  const Gpu gpu = openGpu();
  const Buffer numbers = makeBuffer(gpu, kCount);
  const Buffer total = makeBuffer(gpu, 1);
  std::iota(numbers.words.begin(), numbers.words.end(), 1);
  total.words[0] = 0;

  // Beside its arguments, this kernel asks only for the offset of the launch, which is zero. Others may ask for more in
  // VulkanInterface::pushConstants.
  std::vector<char> pushed(kernel.pushConstantBytes);
  std::memcpy(&pushed.at(kernel.arguments.at(0).offset), &numbers.address, sizeof(VkDeviceAddress));
  std::memcpy(&pushed.at(kernel.arguments.at(1).offset), &total.address, sizeof(VkDeviceAddress));
  dispatch(gpu, makePipeline(gpu, result, groupSize), pushed, kCount / groupSize[0]);

  const bool isRight =
      total.words[0] == std::inner_product(numbers.words.begin(), numbers.words.end(), numbers.words.begin(), 0U);
  std::cout << "The squares of 1 to " << kCount << " add up to " << total.words[0]
            << (isRight ? ": right\n" : ": wrong\n");
  return isRight;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("Usage: vulkan_client sum_of_squares.bc");
    return run(argv[1]) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return EXIT_FAILURE;
}
