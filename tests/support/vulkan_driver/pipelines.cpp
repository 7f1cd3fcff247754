#include "vulkan_driver/pipelines.h"

#include <algorithm>

namespace ocl2spv::vulkan {
namespace {

std::vector<Binding> bindingsOf(const ModuleFacts& module, const KernelFacts& kernel) {
  std::vector<Binding> bindings;
  if (kernel.uniformBuffer) bindings.push_back(*kernel.uniformBuffer);
  for (const ModuleFacts::Literal& sampler : module.samplers) bindings.push_back(sampler.binding);
  for (const ArgumentFacts& argument : kernel.arguments) {
    if (argument.binding && argument.binding->type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
      bindings.push_back(*argument.binding);
  }
  return bindings;
}

}  // namespace

Shader::Shader(std::span<const std::uint32_t> words)
    : facts(reflect(words)),
      module(make("the module", vkCreateShaderModule, vkDestroyShaderModule,
                  {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                   .codeSize = words.size_bytes(),
                   .pCode = words.data()})) {}

std::string exceededLimit(const KernelFacts& kernel, const Triple& groupSize) {
  const VulkanDevice& device = gpu().facts;
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  std::string problem;
  const auto limit = [&](std::uint64_t needed, std::uint64_t most, const std::string& what) {
    if (needed > most && problem.empty())
      problem = kernel.name + " needs " + std::to_string(needed) + " " + what + ", and the device has " +
                std::to_string(most);
  };
  limit(kernel.pushBytes, limits.maxPushConstantsSize, "bytes of push constants");
  limit(kernel.uniformBytes, limits.maxUniformBufferRange, "bytes of arguments");
  for (std::size_t axis = 0; axis < groupSize.size(); ++axis)
    limit(groupSize[axis], limits.maxComputeWorkGroupSize[axis], "work-items in dimension " + std::to_string(axis));
  limit(std::uint64_t{groupSize[0]} * groupSize[1] * groupSize[2], limits.maxComputeWorkGroupInvocations,
        "work-items in a group");
  if (const std::uint32_t size = kernel.requiredSubGroupSize;
      size != 0 && std::ranges::count(gpu().profile.subGroupSizes, size) == 0)
    return kernel.name + " needs sub-groups of " + std::to_string(size) + ", which the device lacks";
  return problem;
}

Pipelines::Pipelines(const Shader& shader, const KernelFacts& kernel)
    : shader_(shader), kernel_(kernel), bindings_(bindingsOf(shader.facts, kernel)) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (const Binding& binding : bindings_) {
    sets.resize(std::max<std::size_t>(sets.size(), binding.set + 1));
    sets[binding.set].push_back({binding.number, binding.type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
  }
  std::vector<VkDescriptorSetLayout> handles;
  for (const auto& set : sets) {
    setLayouts_.push_back(make("a set's layout", vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                               {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                .bindingCount = static_cast<std::uint32_t>(set.size()),
                                .pBindings = set.data()}));
    handles.push_back(setLayouts_.back().get());
  }
  const VkPushConstantRange pushed{VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel.pushBytes};
  layout_ = make("the layout of " + kernel.name, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                 {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                  .setLayoutCount = static_cast<std::uint32_t>(handles.size()),
                  .pSetLayouts = handles.data(),
                  .pushConstantRangeCount = kernel.pushBytes != 0 ? 1U : 0U,
                  .pPushConstantRanges = &pushed});
}

void Pipelines::setLocalBytes(Specialization& values, const ArgumentFacts& argument, std::uint64_t bytes) {
  values[argument.specId] = (bytes + argument.size - 1) / argument.size;
}

VkPipeline Pipelines::get(Specialization values, const Triple& groupSize, std::uint32_t dimensions) {
  for (std::size_t axis = 0; axis < groupSize.size(); ++axis)
    values[(*shader_.facts.groupSizeIds)[axis]] = groupSize[axis];
  if (shader_.facts.dimensionsId) values[*shader_.facts.dimensionsId] = dimensions;
  Owned<VkPipeline>& pipeline = cache_[values];
  if (!pipeline) pipeline = compile(values);
  return pipeline.get();
}

Owned<VkPipeline> Pipelines::compile(const Specialization& values) const {
  std::vector<VkSpecializationMapEntry> entries;
  std::vector<std::uint64_t> bits;
  for (const auto& [id, bytes] : shader_.facts.specBytes) {
    if (!values.contains(id)) continue;
    entries.push_back({id, static_cast<std::uint32_t>(bits.size() * sizeof(std::uint64_t)), bytes});
    bits.push_back(values.at(id));
  }
  const VkSpecializationInfo constants{static_cast<std::uint32_t>(entries.size()), entries.data(),
                                       bits.size() * sizeof(std::uint64_t), bits.data()};
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subGroups{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, nullptr,
      kernel_.requiredSubGroupSize};
  const bool choosesSize = kernel_.requiredSubGroupSize != 0 && gpu().profile.subGroupSizes.size() > 1;
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .flags = gpu().hasStatistics ? VkFlags{VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR} : 0,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = choosesSize ? &subGroups : nullptr,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader_.module.get(),
                .pName = kernel_.name.c_str(),
                .pSpecializationInfo = &constants},
      .layout = layout()};
  VkPipeline pipeline = nullptr;
  check(vkCreateComputePipelines(gpu().device, nullptr, 1, &info, nullptr, &pipeline),
        "the pipeline of " + kernel_.name);
  return own(pipeline, vkDestroyPipeline);
}

}  // namespace ocl2spv::vulkan
