#include "vulkan_driver/memory.h"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>

#include "vulkan_driver/calls.h"

namespace ocl2spv::vulkan {
namespace {

struct ChannelType {
  cl_channel_type type;
  std::size_t bytes;
  VkFormat r, rg, rgba;
};

#define FORMATS(bits, kind)                                                    \
  (bits) / 8, VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind, \
      VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind
constexpr auto kChannelTypes = std::to_array<ChannelType>({
    {CL_SNORM_INT8, FORMATS(8, SNORM)},
    {CL_SNORM_INT16, FORMATS(16, SNORM)},
    {CL_UNORM_INT8, FORMATS(8, UNORM)},
    {CL_UNORM_INT16, FORMATS(16, UNORM)},
    {CL_SIGNED_INT8, FORMATS(8, SINT)},
    {CL_SIGNED_INT16, FORMATS(16, SINT)},
    {CL_SIGNED_INT32, FORMATS(32, SINT)},
    {CL_UNSIGNED_INT8, FORMATS(8, UINT)},
    {CL_UNSIGNED_INT16, FORMATS(16, UINT)},
    {CL_UNSIGNED_INT32, FORMATS(32, UINT)},
    {CL_HALF_FLOAT, FORMATS(16, SFLOAT)},
    {CL_FLOAT, FORMATS(32, SFLOAT)},
});

/// With the bytes of a texel.
std::pair<VkFormat, std::size_t> formatFor(const cl_image_format& format) {
  const auto* channel = std::ranges::find(kChannelTypes, format.image_channel_data_type, &ChannelType::type);
  require(channel != kChannelTypes.end(), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  switch (format.image_channel_order) {
    case CL_DEPTH:  // Vulkan's own depth formats cannot be written by a shader.
    case CL_R: return {channel->r, channel->bytes};
    case CL_RG: return {channel->rg, 2 * channel->bytes};
    case CL_RGBA: return {channel->rgba, 4 * channel->bytes};
    default: throw Refusal{CL_IMAGE_FORMAT_NOT_SUPPORTED};
  }
}

Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) {
  VkPhysicalDeviceMemoryProperties all;
  vkGetPhysicalDeviceMemoryProperties(gpu().physical, &all);
  const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                        VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (std::uint32_t type = 0; type < all.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) != 0 && (all.memoryTypes[type].propertyFlags & properties) == properties)
      return make("memory", vkAllocateMemory, vkFreeMemory,
                  {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type});
  }
  throw std::runtime_error("the device has no suitable memory");
}

/// Vulkan keeps the layers of an array apart from the dimensions.
VkBufferImageCopy placeOf(const Memory& image, const std::size_t* origin, const std::size_t* region) {
  std::array<std::int32_t, 3> from{};
  std::array<std::uint32_t, 3> size{};
  std::copy_n(origin, 3, from.begin());
  std::copy_n(region, 3, size.begin());
  VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  if (image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY || image.type == CL_MEM_OBJECT_IMAGE2D_ARRAY) {
    const std::size_t axis = image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2;
    layers.baseArrayLayer = std::exchange(from[axis], 0);
    layers.layerCount = std::exchange(size[axis], 1);
  }
  return {.imageSubresource = layers,
          .imageOffset = {from[0], from[1], from[2]},
          .imageExtent = {size[0], size[1], size[2]}};
}

void createImage(Memory& image, VkFormat format, VkImageType type, VkImageViewType viewType) {
  const VkBufferImageCopy whole = placeOf(image, std::array<std::size_t, 3>{}.data(), image.extent.data());
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(gpu().physical, format, &properties);
  VkImageUsageFlags usage =
      VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  if ((properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) != 0)
    usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  image.image = make("an image", vkCreateImage, vkDestroyImage,
                     {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                      .imageType = type,
                      .format = format,
                      .extent = whole.imageExtent,
                      .mipLevels = 1,
                      .arrayLayers = whole.imageSubresource.layerCount,
                      .samples = VK_SAMPLE_COUNT_1_BIT,
                      .usage = usage});
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(gpu().device, image.image.get(), &needs);
  image.imageMemory = allocate(needs, 0);
  check(vkBindImageMemory(gpu().device, image.image.get(), image.imageMemory.get(), 0), "an image's memory");

  const VkImageSubresourceRange range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, whole.imageSubresource.layerCount};
  image.view = make("an image's view", vkCreateImageView, vkDestroyImageView,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                     .image = image.image.get(),
                     .viewType = viewType,
                     .format = format,
                     .subresourceRange = range});
  const VkImageMemoryBarrier toGeneral{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .image = image.image.get(),
                                       .subresourceRange = range};
  submit([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                         0, nullptr, 1, &toGeneral);
  });
}

std::size_t bytesIn(const Memory& image, const std::size_t* origin, const std::size_t* region) {
  require(image.type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
  for (std::size_t axis = 0; axis < image.extent.size(); ++axis)
    require(region[axis] != 0 && origin[axis] + region[axis] <= image.extent[axis], CL_INVALID_VALUE);
  return region[0] * region[1] * region[2] * image.texelBytes;
}

}  // namespace

Buffer::Buffer(std::size_t size) {
  constexpr VkDeviceSize kAlignment = sizeof(cl_long16);
  handle = make("a buffer", vkCreateBuffer, vkDestroyBuffer,
                {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                 .size = size + kAlignment,
                 .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                          VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                          VK_BUFFER_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(gpu().device, handle.get(), &needs);
  memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(gpu().device, handle.get(), memory.get(), 0), "a buffer's memory");
  void* mapped = nullptr;
  check(vkMapMemory(gpu().device, memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "mapping a buffer");
  const VkBufferDeviceAddressInfo which{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, handle.get()};
  const VkDeviceAddress base = vkGetBufferDeviceAddress(gpu().device, &which);
  start = -base % kAlignment;
  address = base + start;
  bytes = {static_cast<char*>(mapped) + start, size};
  std::memset(bytes.data(), 0, size);
}

Memory makeImage(const cl_image_format& format, const cl_image_desc& shape, std::shared_ptr<Buffer> buffer) {
  const auto [vulkanFormat, texelBytes] = formatFor(format);
  Memory image{.buffer = std::move(buffer), .type = shape.image_type, .format = format, .texelBytes = texelBytes};
  require((image.buffer != nullptr) == (image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER), CL_INVALID_IMAGE_DESCRIPTOR);
  const auto create = [&, as = vulkanFormat](VkImageType type, VkImageViewType view, std::size_t second,
                                             std::size_t third) {
    image.extent = {shape.image_width, second, third};
    createImage(image, as, type, view);
  };
  switch (image.type) {
    case CL_MEM_OBJECT_IMAGE1D: create(VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D, 1, 1); break;
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      create(VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, shape.image_array_size, 1);
      break;
    case CL_MEM_OBJECT_IMAGE2D: create(VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D, shape.image_height, 1); break;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      create(VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, shape.image_height, shape.image_array_size);
      break;
    case CL_MEM_OBJECT_IMAGE3D:
      create(VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D, shape.image_height, shape.image_depth);
      break;
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      require(shape.image_width * texelBytes <= image.buffer->bytes.size(), CL_INVALID_IMAGE_SIZE);
      image.extent[0] = shape.image_width;
      image.texels = make("a buffer's view", vkCreateBufferView, vkDestroyBufferView,
                          {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                           .buffer = image.buffer->handle.get(),
                           .format = vulkanFormat,
                           .offset = image.buffer->start,
                           .range = shape.image_width * texelBytes});
      break;
    default: throw Refusal{CL_INVALID_IMAGE_DESCRIPTOR};
  }
  return image;
}

void readImage(const Memory& image, const std::size_t* origin, const std::size_t* region, void* texels) {
  const std::size_t size = bytesIn(image, origin, region);
  if (image.buffer) {
    std::memcpy(texels, &image.buffer->bytes[origin[0] * image.texelBytes], size);
    return;
  }
  const Buffer staging(size);
  VkBufferImageCopy copy = placeOf(image, origin, region);
  copy.bufferOffset = staging.start;
  submit([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, image.image.get(), VK_IMAGE_LAYOUT_GENERAL, staging.handle.get(), 1, &copy);
  });
  std::memcpy(texels, staging.bytes.data(), size);
}

void writeImage(const Memory& image, const std::size_t* origin, const std::size_t* region, const void* texels) {
  const std::size_t size = bytesIn(image, origin, region);
  if (image.buffer) {
    std::memcpy(&image.buffer->bytes[origin[0] * image.texelBytes], texels, size);
    return;
  }
  const Buffer staging(size);
  std::memcpy(staging.bytes.data(), texels, size);
  VkBufferImageCopy copy = placeOf(image, origin, region);
  copy.bufferOffset = staging.start;
  submit([&](VkCommandBuffer commands) {
    vkCmdCopyBufferToImage(commands, staging.handle.get(), image.image.get(), VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
  });
}

VkSampler samplerFor(std::uint32_t bits) {
  static std::map<std::uint32_t, VkSampler> samplers;
  VkSampler& sampler = samplers[bits];
  if (sampler != nullptr) return sampler;
  constexpr std::array kModes{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                              VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  const VkSamplerAddressMode mode = kModes.at(bits >> kAddressingShift & 7);
  const VkFilter filter = (bits & kLinearBit) != 0 ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = filter,
                                 .minFilter = filter,
                                 .addressModeU = mode,
                                 .addressModeV = mode,
                                 .addressModeW = mode,
                                 .borderColor = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
                                 .unnormalizedCoordinates = (bits & kNormalizedBit) == 0};
  check(vkCreateSampler(gpu().device, &info, nullptr, &sampler), "a sampler");
  return sampler;
}

}  // namespace ocl2spv::vulkan
