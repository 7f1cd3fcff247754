// What a module for Vulkan says of itself in NonSemantic.ClspvReflection.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ocl2spv::vulkan {

using Triple = std::array<std::uint32_t, 3>;

struct Binding {
  std::uint32_t set = 0;
  std::uint32_t number = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLER;
};

struct ArgumentFacts {
  enum class Kind : std::uint8_t { Missing, Value, Pointer, Local, Image, Sampler };

  Kind kind = Kind::Missing;
  std::optional<Binding> binding;  ///< A value or pointer without one is among the push constants.
  std::uint32_t offset = 0;
  std::uint32_t size = 0;  ///< For Local, that of one element.
  std::uint32_t specId = 0;
  // Offsets of push constants.
  std::optional<std::uint32_t> channelOrder;
  std::optional<std::uint32_t> channelType;
  std::optional<std::uint32_t> samplerBits;
};

struct KernelFacts {
  std::string name;
  std::vector<ArgumentFacts> arguments;
  std::optional<Triple> requiredSize;
  std::uint32_t requiredSubGroupSize = 0;
  std::uint32_t pushBytes = 0;  ///< With those of the module.
  std::optional<Binding> uniformBuffer;
  std::uint32_t uniformBytes = 0;
};

/// The push constants that all kernels share.
enum class Pushed : std::uint8_t {
  GlobalOffset,
  LocalSize,
  GlobalSize,
  RegionOffset,
  GroupCount,
  RegionGroupOffset,
  Data,
  Printf,
};

struct PrintfFormat {
  std::string text;
  std::vector<std::uint32_t> sizes;
};

struct ModuleFacts {
  struct Literal {
    Binding binding;
    std::uint32_t bits = 0;
  };
  struct Relocation {
    std::uint32_t target = 0;
    std::uint32_t place = 0;
  };

  std::vector<KernelFacts> kernels;
  std::optional<Triple> groupSizeIds;
  std::optional<std::uint32_t> dimensionsId;
  std::map<std::uint32_t, std::uint32_t> specBytes;  ///< Of each specialisation constant, as Vulkan takes it.
  std::map<Pushed, std::uint32_t> pushOffsets;
  std::vector<Literal> samplers;
  std::string data;
  std::vector<Relocation> relocations;
  std::map<std::uint32_t, PrintfFormat> formats;
  std::uint32_t printfBytes = 0;
};

/// Throws std::runtime_error if the module is damaged, or asks for something that this host does not give.
ModuleFacts reflect(std::span<const std::uint32_t> words);

}  // namespace ocl2spv::vulkan
