// From a module to the layouts and pipelines of its kernels.
#pragma once

#include "vulkan_driver/gpu.h"
#include "vulkan_driver/reflection.h"

namespace ocl2spv::vulkan {

/// The bits of specialisation constants, by id.
using Specialization = std::map<std::uint32_t, std::uint64_t>;

struct Shader {
  explicit Shader(std::span<const std::uint32_t> words);

  ModuleFacts facts;
  Owned<VkShaderModule> module;
};

/// Which limit of the device the kernel exceeds with work-groups of this size, or nothing.
std::string exceededLimit(const KernelFacts& kernel, const Triple& groupSize);

/// Those of one kernel. The shader must outlive them.
class Pipelines {
 public:
  Pipelines(const Shader& shader, const KernelFacts& kernel);

  [[nodiscard]] const KernelFacts& kernel() const { return kernel_; }
  [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
  [[nodiscard]] const std::vector<Owned<VkDescriptorSetLayout>>& setLayouts() const { return setLayouts_; }
  [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }

  /// Adds the constant that gives a local argument at least so many bytes.
  static void setLocalBytes(Specialization& values, const ArgumentFacts& argument, std::uint64_t bytes);

  VkPipeline get(Specialization values, const Triple& groupSize, std::uint32_t dimensions);

 private:
  [[nodiscard]] Owned<VkPipeline> compile(const Specialization& values) const;

  const Shader& shader_;
  const KernelFacts& kernel_;
  std::vector<Binding> bindings_;
  std::vector<Owned<VkDescriptorSetLayout>> setLayouts_;
  Owned<VkPipelineLayout> layout_;
  std::map<Specialization, Owned<VkPipeline>> cache_;
};

}  // namespace ocl2spv::vulkan
