#include "vulkan_driver/reflection.h"

#include <spirv/unified1/NonSemanticClspvReflection.h>
#include <spirv/unified1/spirv.hpp11>

#include <algorithm>
#include <stdexcept>
#include <string_view>

#define CLSPV(name) NonSemanticClspvReflection##name

namespace ocl2spv::vulkan {
namespace {

using Operands = std::span<const std::uint32_t>;
using Kind = ArgumentFacts::Kind;

/// The headers of revision 5 lack it.
constexpr std::uint32_t kNormalizedSamplerMask = 41;

void expect(bool isSo, const std::string& otherwise) {
  if (!isSo) throw std::runtime_error("the module " + otherwise);
}

std::uint32_t wordAt(Operands words, std::size_t index) {
  expect(index < words.size(), "has an instruction with too few operands");
  return words[index];
}

std::string literalText(Operands words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return std::string(bytes.substr(0, bytes.find('\0')));
}

std::string fromHex(const std::string& digits) {
  expect(digits.size() % 2 == 0, "has data with half a byte");
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(i, 2), nullptr, 16));
  return bytes;
}

class Reader {
 public:
  void read(spv::Op opcode, Operands words) {
    const auto at = [&](std::size_t index) { return wordAt(words, index); };
    switch (opcode) {
      case spv::Op::OpExtInstImport:
        if (const std::uint32_t id = at(0); literalText(words.subspan(1)).starts_with("NonSemantic.ClspvReflection."))
          set_ = id;
        break;
      case spv::Op::OpString: {
        std::string& text = texts_[at(0)];
        text = literalText(words.subspan(1));
        break;
      }
      case spv::Op::OpDecorate:
        if (static_cast<spv::Decoration>(at(1)) == spv::Decoration::SpecId) specIds_[at(0)] = at(2);
        break;
      case spv::Op::OpTypeBool: typeBytes_[at(0)] = sizeof(VkBool32); break;
      case spv::Op::OpTypeInt:
      case spv::Op::OpTypeFloat: typeBytes_[at(0)] = at(1) / 8; break;
      case spv::Op::OpConstant: numbers_[at(1)] = at(2); break;
      case spv::Op::OpSpecConstant:
      case spv::Op::OpSpecConstantTrue:
      case spv::Op::OpSpecConstantFalse:
        if (specIds_.contains(at(1))) module_.specBytes[specIds_[at(1)]] = typeBytes_[at(0)];
        break;
      case spv::Op::OpExtInst:
        if (const std::uint32_t instruction = at(3); at(2) == set_) {
          operands_ = words.subspan(4);
          if (instruction == CLSPV(Kernel))
            addKernel(at(1));
          else if (!readForKernel(instruction))
            readForModule(instruction);
        }
        break;
      default: break;
    }
  }

  ModuleFacts finish() {
    expect(set_ != 0, "has no NonSemantic.ClspvReflection; is it one for Vulkan?");
    expect(module_.kernels.empty() || module_.groupSizeIds, "has no SpecConstantWorkgroupSize");
    for (KernelFacts& kernel : module_.kernels) {
      expect(std::ranges::count(kernel.arguments, Kind::Missing, &ArgumentFacts::kind) == 0,
             "leaves out an argument of " + kernel.name);
      kernel.pushBytes = (std::max(kernel.pushBytes, pushBytes_) + 3) / 4 * 4;
    }
    return module_;
  }

 private:
  template <class Value>
  [[nodiscard]] const Value& operand(const std::map<std::uint32_t, Value>& values, std::size_t index) const {
    const auto found = values.find(wordAt(operands_, index));
    expect(found != values.end(), "has a reflection operand of the wrong kind");
    return found->second;
  }
  [[nodiscard]] std::uint32_t number(std::size_t index) const { return operand(numbers_, index); }
  [[nodiscard]] const std::string& text(std::size_t index) const { return operand(texts_, index); }
  [[nodiscard]] Triple triple(std::size_t first) const { return {number(first), number(first + 1), number(first + 2)}; }
  KernelFacts& kernel() { return module_.kernels[operand(kernelPlaces_, 0)]; }
  ArgumentFacts& argument() {
    expect(number(1) < kernel().arguments.size(), "describes more arguments than " + kernel().name + " has");
    return kernel().arguments[number(1)];
  }

  void addKernel(std::uint32_t id) {
    constexpr std::string_view kSubGroupSize = "intel_reqd_sub_group_size(";
    kernelPlaces_[id] = module_.kernels.size();
    KernelFacts& facts = module_.kernels.emplace_back(KernelFacts{.name = text(1)});
    facts.arguments.resize(number(2));
    const std::string attributes = operands_.size() > 4 ? text(4) : "";
    if (const std::size_t at = attributes.find(kSubGroupSize); at != std::string::npos)
      facts.requiredSubGroupSize = std::stoul(attributes.substr(at + kSubGroupSize.size()));
  }

  std::uint32_t pushedForKernel() {
    kernel().pushBytes = std::max(kernel().pushBytes, number(2) + number(3));
    return number(2);
  }

  std::uint32_t pushedWord() {
    expect(number(3) == 4, "gives a fact of an image or sampler a size other than 4");
    return pushedForKernel();
  }

  void addPushed(Kind kind) {
    argument().kind = kind;
    argument().offset = pushedForKernel();
    argument().size = number(3);
  }

  void addBound(Kind kind, VkDescriptorType type) {
    argument().kind = kind;
    argument().binding = {number(2), number(3), type};
  }

  void addUniform(Kind kind) {
    addBound(kind, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
    argument().offset = number(4);
    argument().size = number(5);
    std::optional<Binding>& buffer = kernel().uniformBuffer;
    expect(!buffer || (buffer->set == number(2) && buffer->number == number(3)), "has two buffers of arguments");
    buffer = argument().binding;
    kernel().uniformBytes = std::max(kernel().uniformBytes, number(4) + number(5));
  }

  bool readForKernel(std::uint32_t instruction) {
    switch (instruction) {
      case CLSPV(ArgumentInfo): break;
      case CLSPV(PropertyRequiredWorkgroupSize): kernel().requiredSize = triple(1); break;
      case CLSPV(ArgumentPodPushConstant): addPushed(Kind::Value); break;
      case CLSPV(ArgumentPointerPushConstant): addPushed(Kind::Pointer); break;
      case CLSPV(ArgumentPodUniform): addUniform(Kind::Value); break;
      case CLSPV(ArgumentPointerUniform): addUniform(Kind::Pointer); break;
      case CLSPV(ArgumentSampledImage): addBound(Kind::Image, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE); break;
      case CLSPV(ArgumentStorageImage): addBound(Kind::Image, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE); break;
      case CLSPV(ArgumentUniformTexelBuffer): addBound(Kind::Image, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER); break;
      case CLSPV(ArgumentStorageTexelBuffer): addBound(Kind::Image, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER); break;
      case CLSPV(ArgumentSampler): addBound(Kind::Sampler, VK_DESCRIPTOR_TYPE_SAMPLER); break;
      case CLSPV(ArgumentWorkgroup):
        expect(number(3) != 0, "has a local argument with empty elements");
        argument() = {.kind = Kind::Local, .size = number(3), .specId = number(2)};
        break;
      case CLSPV(ImageArgumentInfoChannelOrderPushConstant): argument().channelOrder = pushedWord(); break;
      case CLSPV(ImageArgumentInfoChannelDataTypePushConstant): argument().channelType = pushedWord(); break;
      case kNormalizedSamplerMask: argument().samplerBits = pushedWord(); break;
      default: return false;
    }
    return true;
  }

  void addShared(Pushed what) {
    const std::uint32_t least =
        what == Pushed::Data || what == Pushed::Printf ? sizeof(VkDeviceAddress) : sizeof(Triple);
    expect(number(1) >= least, "has a push constant that is too small");
    expect(module_.pushOffsets.emplace(what, number(0)).second, "has two push constants of one kind");
    pushBytes_ = std::max(pushBytes_, number(0) + number(1));
  }

  void readForModule(std::uint32_t instruction) {
    switch (instruction) {
      case CLSPV(SpecConstantWorkgroupSize): module_.groupSizeIds = triple(0); break;
      case CLSPV(SpecConstantWorkDim): module_.dimensionsId = number(0); break;
      case CLSPV(PushConstantGlobalOffset): addShared(Pushed::GlobalOffset); break;
      case CLSPV(PushConstantEnqueuedLocalSize): addShared(Pushed::LocalSize); break;
      case CLSPV(PushConstantGlobalSize): addShared(Pushed::GlobalSize); break;
      case CLSPV(PushConstantRegionOffset): addShared(Pushed::RegionOffset); break;
      case CLSPV(PushConstantNumWorkgroups): addShared(Pushed::GroupCount); break;
      case CLSPV(PushConstantRegionGroupOffset): addShared(Pushed::RegionGroupOffset); break;
      case CLSPV(LiteralSampler): module_.samplers.push_back({{number(0), number(1)}, number(2)}); break;
      case CLSPV(ConstantDataPointerPushConstant):
      case CLSPV(ProgramScopeVariablePointerPushConstant):
        if (module_.data.empty()) addShared(Pushed::Data);
        std::ranges::copy(fromHex(text(2)), std::back_inserter(module_.data));
        break;
      case CLSPV(ProgramScopeVariablePointerRelocation):
        expect(number(2) == sizeof(VkDeviceAddress), "relocates a pointer that is not of 8 bytes");
        module_.relocations.push_back({.target = number(0), .place = number(1)});
        break;
      case CLSPV(PrintfBufferPointerPushConstant):
        addShared(Pushed::Printf);
        module_.printfBytes = number(2);
        expect(module_.printfBytes >= 4, "has no room for the count of printf");
        break;
      case CLSPV(PrintfInfo): {
        PrintfFormat& format = module_.formats[number(0)] = {text(1)};
        for (std::size_t i = 2; i < operands_.size(); ++i) format.sizes.push_back(number(i));
        break;
      }
      default: expect(false, "has reflection instruction " + std::to_string(instruction) + ", which this host lacks");
    }
  }

  ModuleFacts module_;
  std::uint32_t set_ = 0;
  std::uint32_t pushBytes_ = 0;
  Operands operands_;  ///< Of the reflection instruction at hand.
  // By result id.
  std::map<std::uint32_t, std::string> texts_;
  std::map<std::uint32_t, std::uint32_t> numbers_;
  std::map<std::uint32_t, std::uint32_t> specIds_;
  std::map<std::uint32_t, std::uint32_t> typeBytes_;
  std::map<std::uint32_t, std::size_t> kernelPlaces_;
};

}  // namespace

ModuleFacts reflect(std::span<const std::uint32_t> words) {
  constexpr std::size_t kHeaderWords = 5;
  expect(words.size() >= kHeaderWords && words[0] == spv::MagicNumber, "is not SPIR-V");
  Reader reader;
  for (Operands rest = words.subspan(kHeaderWords); !rest.empty();) {
    const std::size_t count = rest[0] >> spv::WordCountShift;
    expect(count != 0 && count <= rest.size(), "is cut short");
    reader.read(static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.subspan(1, count - 1));
    rest = rest.subspan(count);
  }
  return reader.finish();
}

}  // namespace ocl2spv::vulkan
