// Buffers, images and samplers.
#pragma once

#include <CL/cl.h>

#include <array>
#include <span>

#include "vulkan_driver/gpu.h"

namespace ocl2spv::vulkan {

/// Memory that the host sees, and whose device address suits any type of OpenCL. It starts as zeros.
struct Buffer {
  explicit Buffer(std::size_t size);

  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  VkDeviceSize start = 0;  ///< Where `bytes` and `address` are in `handle`.
  std::span<char> bytes;
  VkDeviceAddress address = 0;
};

/// What a cl_mem holds: a buffer, an image, or an image that views a buffer.
struct Memory {
  std::shared_ptr<Buffer> buffer;
  Owned<VkBufferView> texels;
  Owned<VkDeviceMemory> imageMemory;
  Owned<VkImage> image;  ///< Always in the general layout.
  Owned<VkImageView> view;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_image_format format{};
  std::size_t texelBytes = 1;
  std::array<std::size_t, 3> extent{1, 1,
                                    1};  ///< As OpenCL's regions have it, with the layers after the last dimension.
};

Memory makeImage(const cl_image_format& format, const cl_image_desc& shape, std::shared_ptr<Buffer> buffer);

/// The texels are packed, with no gap after a row or a slice.
void readImage(const Memory& image, const std::size_t* origin, const std::size_t* region, void* texels);
void writeImage(const Memory& image, const std::size_t* origin, const std::size_t* region, const void* texels);

// The CLK_* bits of a sampler.
inline constexpr std::uint32_t kNormalizedBit = 1;
inline constexpr std::uint32_t kAddressingShift = 1;  ///< Three bits, in the order of cl_addressing_mode.
inline constexpr std::uint32_t kNearestBit = 0x10;
inline constexpr std::uint32_t kLinearBit = 0x20;

/// There are few kinds of sampler, so each is made once and stays.
VkSampler samplerFor(std::uint32_t bits);

}  // namespace ocl2spv::vulkan
