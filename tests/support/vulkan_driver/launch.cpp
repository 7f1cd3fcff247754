#include "vulkan_driver/launch.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdexcept>

#include "vulkan_driver/printf.h"

namespace ocl2spv::vulkan {
namespace {

template <class Value>
void store(std::span<char> bytes, std::size_t offset, const Value& value) {
  if (offset + sizeof value > bytes.size()) throw std::runtime_error("the module places a value outside its block");
  std::memcpy(&bytes[offset], &value, sizeof value);
}

/// The descriptor sets of one launch.
class Descriptors {
 public:
  explicit Descriptors(const Pipelines& pipelines) : layout_(pipelines.layout()) {
    if (pipelines.bindings().empty()) return;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Binding& binding : pipelines.bindings()) sizes.push_back({binding.type, 1});
    pool_ = make("a descriptor pool", vkCreateDescriptorPool, vkDestroyDescriptorPool,
                 {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                  .maxSets = static_cast<std::uint32_t>(pipelines.setLayouts().size()),
                  .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                  .pPoolSizes = sizes.data()});
    for (const Owned<VkDescriptorSetLayout>& owned : pipelines.setLayouts()) {
      VkDescriptorSetLayout layout = owned.get();
      const VkDescriptorSetAllocateInfo one{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool_.get(), 1,
                                            &layout};
      check(vkAllocateDescriptorSets(gpu().device, &one, &sets_.emplace_back()), "a descriptor set");
    }
  }

  void setSampler(const Binding& binding, std::uint32_t bits) const {
    write(binding, {.sampler = samplerFor(bits)}, {}, nullptr);
  }
  void setImage(const Binding& binding, const Memory& image) const {
    write(binding, {nullptr, image.view.get(), VK_IMAGE_LAYOUT_GENERAL}, {}, image.texels.get());
  }
  void setBuffer(const Binding& binding, const Buffer& buffer) const {
    write(binding, {}, {buffer.handle.get(), buffer.start, buffer.bytes.size()}, nullptr);
  }

  void bind(VkCommandBuffer commands) const {
    if (sets_.empty()) return;
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, sets_.size(), sets_.data(), 0,
                            nullptr);
  }

 private:
  /// Vulkan reads the one of the three that suits the type.
  void write(const Binding& binding, VkDescriptorImageInfo image, VkDescriptorBufferInfo buffer,
             VkBufferView texels) const {
    const VkWriteDescriptorSet update{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      nullptr,
                                      sets_.at(binding.set),
                                      binding.number,
                                      0,
                                      1,
                                      binding.type,
                                      &image,
                                      &buffer,
                                      &texels};
    vkUpdateDescriptorSets(gpu().device, 1, &update, 0, nullptr);
    check(VK_SUCCESS, "a descriptor");
  }

  VkPipelineLayout layout_;
  Owned<VkDescriptorPool> pool_;
  std::vector<VkDescriptorSet> sets_;
};

/// All that a launch gives to the kernel.
struct Inputs {
  Inputs(const Executable& program, const Pipelines& pipelines)
      : module(program.shader.facts),
        constants(program.constants),
        pushed(pipelines.kernel().pushBytes),
        descriptors(pipelines) {
    for (const ModuleFacts::Literal& sampler : module.samplers) descriptors.setSampler(sampler.binding, sampler.bits);
    if (const KernelFacts& kernel = pipelines.kernel(); kernel.uniformBuffer) {
      constexpr std::uint32_t kRow = 16;  // A block's size is a multiple of this.
      descriptors.setBuffer(*kernel.uniformBuffer, uniform.emplace((kernel.uniformBytes + kRow - 1) / kRow * kRow));
    }
    if (program.data) push(Pushed::Data, program.data->address);
    if (program.printed) push(Pushed::Printf, program.printed->address);
  }

  template <class Value>
  void push(Pushed what, const Value& value) {
    if (module.pushOffsets.contains(what)) store(pushed, module.pushOffsets.at(what), value);
  }

  void add(const ArgumentFacts& argument, const ArgumentValue& value) {
    const std::span<char> block = argument.binding && uniform ? uniform->bytes : pushed;
    switch (argument.kind) {
      case ArgumentFacts::Kind::Value: value.bytes.copy(block.data() + argument.offset, argument.size); break;
      case ArgumentFacts::Kind::Pointer:
        store(block, argument.offset, value.memory ? value.memory->buffer->address : 0);
        break;
      case ArgumentFacts::Kind::Local: Pipelines::setLocalBytes(constants, argument, value.localBytes); break;
      case ArgumentFacts::Kind::Image:
        descriptors.setImage(*argument.binding, *value.memory);
        if (argument.channelOrder) store(pushed, *argument.channelOrder, value.memory->format.image_channel_order);
        if (argument.channelType) store(pushed, *argument.channelType, value.memory->format.image_channel_data_type);
        break;
      default:
        descriptors.setSampler(*argument.binding, value.samplerBits | (argument.samplerBits ? kNormalizedBit : 0));
        if (argument.samplerBits) store(pushed, *argument.samplerBits, value.samplerBits);
    }
  }

  const ModuleFacts& module;
  Specialization constants;
  std::vector<char> pushed;
  std::optional<Buffer> uniform;
  Descriptors descriptors;
};

/// Work-groups of one size, few enough for one dispatch.
struct Region {
  Triple firstGroup{};
  Triple groups{};
  Triple groupSize{};
};

/// Cuts each axis into runs of whole groups and a last, smaller group.
std::vector<Region> regionsOf(const Range& range) {
  std::vector<Region> regions(1);
  for (std::size_t axis = 0; axis < range.global.size(); ++axis) {
    const std::uint32_t most = gpu().facts.properties.limits.maxComputeWorkGroupCount[axis];
    const std::uint32_t whole = range.global[axis] / range.local[axis];
    const std::uint32_t rest = range.global[axis] % range.local[axis];
    std::vector<Region> parts;
    for (Region region : regions) {
      const auto add = [&](std::uint32_t first, std::uint32_t count, std::uint32_t size) {
        region.firstGroup[axis] = first;
        region.groups[axis] = count;
        region.groupSize[axis] = size;
        parts.push_back(region);
      };
      for (std::uint64_t first = 0; first < whole; first += most)
        add(first, std::min<std::uint64_t>(whole - first, most), range.local[axis]);
      if (rest != 0) add(whole, 1, rest);
    }
    regions = std::move(parts);
  }
  return regions;
}

void dispatch(VkCommandBuffer commands, Pipelines& pipelines, Inputs& inputs, const Range& range,
              const Region& region) {
  Triple groupCount{};
  Triple firstItem{};
  for (std::size_t axis = 0; axis < firstItem.size(); ++axis) {
    groupCount[axis] = (range.global[axis] - 1) / range.local[axis] + 1;
    firstItem[axis] = range.offset[axis] + region.firstGroup[axis] * range.local[axis];
  }
  inputs.push(Pushed::GlobalOffset, range.offset);
  inputs.push(Pushed::GlobalSize, range.global);
  inputs.push(Pushed::LocalSize, range.local);
  inputs.push(Pushed::GroupCount, groupCount);
  inputs.push(Pushed::RegionOffset, firstItem);
  inputs.push(Pushed::RegionGroupOffset, region.firstGroup);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    pipelines.get(inputs.constants, region.groupSize, range.dimensions));
  if (!inputs.pushed.empty())
    vkCmdPushConstants(commands, pipelines.layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, inputs.pushed.size(),
                       inputs.pushed.data());
  vkCmdDispatch(commands, region.groups[0], region.groups[1], region.groups[2]);
}

}  // namespace

Executable::Executable(std::span<const std::uint32_t> words, Specialization chosen)
    : shader(words), constants(std::move(chosen)) {
  const ModuleFacts& module = shader.facts;
  for (const KernelFacts& kernel : module.kernels) {
    const std::string problem = exceededLimit(kernel, {1, 1, 1});
    if (!problem.empty()) throw std::runtime_error(problem);
  }
  if (module.pushOffsets.contains(Pushed::Printf)) printed.emplace(module.printfBytes);
  if (!module.pushOffsets.contains(Pushed::Data)) return;
  module.data.copy(data.emplace(module.data.size()).bytes.data(), module.data.size());
  for (const auto& [target, place] : module.relocations) store(data->bytes, place, data->address + target);
}

void launch(const Executable& program, Pipelines& pipelines, std::span<const ArgumentValue> arguments,
            const Range& range) {
  Inputs inputs(program, pipelines);
  for (std::size_t i = 0; i < arguments.size(); ++i) inputs.add(pipelines.kernel().arguments[i], arguments[i]);
  if (program.printed) clearPrintfBuffer(program.printed->bytes);
  submit([&](VkCommandBuffer commands) {
    inputs.descriptors.bind(commands);
    for (const Region& region : regionsOf(range)) dispatch(commands, pipelines, inputs, range, region);
  });
  if (!program.printed) return;
  const std::string text = printedText(program.printed->bytes, program.shader.facts.formats);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace ocl2spv::vulkan
