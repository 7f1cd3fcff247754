// What a host must give to a module for Vulkan. The module says the same in NonSemantic.ClspvReflection.
#pragma once

#include <ocl2spv/export.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

enum class Placement : std::uint8_t {
  PushConstant,   ///< `size` bytes at `offset`. A pointer is the device address of its buffer.
  UniformBuffer,  ///< The same in the buffer at `set` and `binding`, which all such arguments of a kernel share.
  LocalSize,      ///< The bytes of a local argument are the specialisation constant `specializationId`.
  // Descriptors of these types, at `set` and `binding`.
  SampledImage,
  StorageImage,
  UniformTexelBuffer,
  StorageTexelBuffer,
  Sampler,
};

struct VulkanArgument {
  Placement placement = Placement::PushConstant;
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::uint32_t specializationId = 0;
  // The offsets of push constants of four bytes, if the kernel asks for them.
  std::optional<std::uint32_t> channelOrderOffset;  ///< For an image's cl_channel_order.
  std::optional<std::uint32_t> channelTypeOffset;   ///< For an image's cl_channel_type.
  /// For a sampler's CLK_* bits. The sampler that is bound must then have normalised coordinates, whatever those say.
  std::optional<std::uint32_t> samplerBitsOffset;
};

struct VulkanKernel {
  std::string name;
  std::vector<VulkanArgument> arguments;
  std::uint32_t pushConstantBytes = 0;  ///< From offset 0, with those of the module.
  std::uint32_t uniformBufferBytes = 0;
};

/// A launch may be split into regions, each of which is one dispatch. Without that, a region is the whole launch.
enum class PushConstantKind : std::uint8_t {
  DataAddress,    ///< The device address of a buffer that starts as VulkanInterface::data.
  PrintfAddress,  ///< That of the buffer for printf, whose first word starts as 0.
  // Three 32-bit numbers each.
  GlobalOffset,
  GlobalSize,
  EnqueuedLocalSize,
  GroupCount,
  RegionOffset,       ///< The global id of the region's first work-item.
  RegionGroupOffset,  ///< The id of its first work-group.
};

struct PushConstant {
  PushConstantKind kind = PushConstantKind::DataAddress;
  std::uint32_t offset = 0;
};

struct LiteralSampler {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::uint32_t bits = 0;  ///< CLK_NORMALIZED_COORDS_*, CLK_ADDRESS_* and CLK_FILTER_*.
};

/// The eight bytes at `offset` in the data are to hold the device address of the byte at `target`.
struct DataRelocation {
  std::uint32_t offset = 0;
  std::uint32_t target = 0;
};

/// A format of printf or a string for %s. Its id is its place in the list.
struct PrintfString {
  std::string text;
  std::vector<std::uint32_t> argumentSizes;
};

struct VulkanInterface {
  std::array<std::uint32_t, 3> workGroupSizeIds{};  ///< Specialisation constants, which every launch must set.
  std::optional<std::uint32_t> workDimensionsId;    ///< Another, for get_work_dim.
  std::vector<PushConstant> pushConstants;          ///< Those that all kernels share.
  std::vector<LiteralSampler> literalSamplers;
  std::vector<std::uint8_t> data;  ///< The program-scope variables and constants.
  bool writesData = false;         ///< If so, all launches of the program must share one buffer.
  std::vector<DataRelocation> relocations;
  std::vector<PrintfString> printfStrings;
  std::uint32_t printfBufferBytes = 0;
  std::vector<VulkanKernel> kernels;  ///< In the order of Reflection::kernels.
};

/// The spellings of the JSON report: "push_constant", "global_offset".
OCL2SPV_API std::string_view name(Placement placement);
OCL2SPV_API std::string_view name(PushConstantKind kind);

}  // namespace ocl2spv
