#include "lower/shader/description.h"

#include <llvm/ADT/StringExtras.h>
#include <spirv/unified1/NonSemanticClspvReflection.h>

#include "ir/shader_calls.h"
#include "reflect/arguments.h"

namespace ocl2spv::lower {
namespace {

#define REFLECTION(name) NonSemanticClspvReflection##name

/// It came with revision 6, which older headers and validators lack.
constexpr std::uint32_t kNormalizedSamplerMask = 41;

class Describer {
 public:
  Describer(Context& context, const VulkanInterface& interface)
      : context_(context), module_(context.module), interface_(interface) {
    const bool hasMasks = llvm::any_of(interface.kernels, [](const VulkanKernel& kernel) {
      return llvm::any_of(kernel.arguments,
                          [](const VulkanArgument& one) { return one.samplerBitsOffset.has_value(); });
    });
    set_ = module_.extendedSet(hasMasks ? "NonSemantic.ClspvReflection.6" : "NonSemantic.ClspvReflection.5");
  }

  void describeModule() {
    const auto [x, y, z] = interface_.workGroupSizeIds;
    say(REFLECTION(SpecConstantWorkgroupSize), {x, y, z});
    if (interface_.workDimensionsId) say(REFLECTION(SpecConstantWorkDim), {*interface_.workDimensionsId});
    for (const PushConstant& constant : interface_.pushConstants) describe(constant);
    for (const auto& [offset, target] : interface_.relocations)
      say(REFLECTION(ProgramScopeVariablePointerRelocation), {target, offset, 8U});
    for (const auto& [set, binding, bits] : interface_.literalSamplers)
      say(REFLECTION(LiteralSampler), {set, binding, bits});
    for (const auto [id, string] : llvm::enumerate(interface_.printfStrings)) {
      std::vector<Field> fields{static_cast<std::uint32_t>(id), module_.string(string.text)};
      llvm::append_range(fields, string.argumentSizes);
      say(REFLECTION(PrintfInfo), fields);
    }
  }

  void describe(const VulkanKernel& kernel) {
    const llvm::Function& source = *context_.source.getFunction(kernel.name);
    const FunctionRecord& record = context_.functions.get(source);
    std::vector<std::string> attributes;
    llvm::SmallVector<std::string> sizes;
    for (const spirv::Operand size : record.workGroupSize) sizes.push_back(std::to_string(size.word));
    if (!sizes.empty()) attributes.push_back("reqd_work_group_size(" + llvm::join(sizes, ",") + ")");
    if (record.subGroupSize != 0)
      attributes.push_back("intel_reqd_sub_group_size(" + std::to_string(record.subGroupSize) + ")");
    const std::uint32_t flags = interface_.printfStrings.empty() ? 0 : REFLECTION(MayUsePrintf);
    const Id id = say(REFLECTION(Kernel),
                      {record.entryId, module_.string(kernel.name), static_cast<std::uint32_t>(kernel.arguments.size()),
                       flags, module_.string(llvm::join(attributes, " "))});
    if (const auto& size = record.workGroupSize; !size.empty())
      say(REFLECTION(PropertyRequiredWorkgroupSize), {id, size[0].word, size[1].word, size[2].word});
    const std::vector<KernelArgument> arguments = reflect::describeArguments(source);
    for (std::uint32_t ordinal = 0; ordinal < arguments.size(); ++ordinal)
      describe(id, ordinal, arguments[ordinal], kernel.arguments[ordinal]);
  }

 private:
  /// A number is written as a constant.
  using Field = std::variant<Id, std::uint32_t>;

  Id say(std::uint32_t instruction, const std::vector<Field>& fields) {
    std::vector<spirv::Operand> operands;
    operands.reserve(fields.size());
    for (const Field& field : fields)
      operands.emplace_back(std::holds_alternative<Id>(field) ? std::get<Id>(field)
                                                              : module_.constant32(std::get<std::uint32_t>(field)).id);
    return module_.extendedAfterFunctions(set_, instruction, operands);
  }

  /// Data that is too long for one string takes several instructions, of the kind that clvk refuses and cannot misread.
  void describeData(std::uint32_t offset) {
    llvm::ArrayRef<std::uint8_t> rest = interface_.data;
    const bool isPlain = !interface_.writesData && rest.size() <= ir::kDataBytesInOneString;
    while (!rest.empty()) {
      const llvm::ArrayRef<std::uint8_t> part = rest.take_front(ir::kDataBytesInOneString);
      say(isPlain ? REFLECTION(ConstantDataPointerPushConstant) : REFLECTION(ProgramScopeVariablePointerPushConstant),
          {offset, 8U, module_.string(llvm::toHex(part, true))});
      rest = rest.drop_front(part.size());
    }
  }

  void describe(const PushConstant& constant) {
    constexpr std::array kOfLaunch{
        REFLECTION(PushConstantGlobalOffset),      REFLECTION(PushConstantGlobalSize),
        REFLECTION(PushConstantEnqueuedLocalSize), REFLECTION(PushConstantNumWorkgroups),
        REFLECTION(PushConstantRegionOffset),      REFLECTION(PushConstantRegionGroupOffset)};
    if (constant.kind == PushConstantKind::DataAddress) {
      describeData(constant.offset);
    } else if (constant.kind == PushConstantKind::PrintfAddress) {
      say(REFLECTION(PrintfBufferPointerPushConstant), {constant.offset, 8U, interface_.printfBufferBytes});
    } else {
      say(kOfLaunch.at(static_cast<std::size_t>(constant.kind) -
                       static_cast<std::size_t>(PushConstantKind::GlobalOffset)),
          {constant.offset, 12U});
    }
  }

  /// With the numbers of clGetKernelArgInfo.
  Id infoOf(const KernelArgument& argument) {
    constexpr std::array<std::uint32_t, 5> kSpaces{0x119e, 0x119b, 0x119d, 0x119c, 0x119b};
    constexpr std::array<std::uint32_t, 4> kAccesses{0x11a3, 0x11a0, 0x11a1, 0x11a2};
    const std::uint32_t qualifiers =
        (argument.isConst ? 1 : 0) | (argument.isRestrict ? 2 : 0) | (argument.isVolatile ? 4 : 0);
    return say(REFLECTION(ArgumentInfo), {module_.string(argument.name), module_.string(argument.typeName),
                                          kSpaces.at(static_cast<std::size_t>(argument.addressSpace)),
                                          kAccesses.at(static_cast<std::size_t>(argument.access)), qualifiers});
  }

  void describe(Id kernel, std::uint32_t ordinal, const KernelArgument& argument, const VulkanArgument& place) {
    constexpr std::array kDescriptors{REFLECTION(ArgumentSampledImage), REFLECTION(ArgumentStorageImage),
                                      REFLECTION(ArgumentUniformTexelBuffer), REFLECTION(ArgumentStorageTexelBuffer),
                                      REFLECTION(ArgumentSampler)};
    const Id info = infoOf(argument);
    const bool isPointer = argument.kind == ArgumentKind::Pointer;
    if (place.placement == Placement::PushConstant) {
      say(isPointer ? REFLECTION(ArgumentPointerPushConstant) : REFLECTION(ArgumentPodPushConstant),
          {kernel, ordinal, place.offset, place.size, info});
    } else if (place.placement == Placement::UniformBuffer) {
      say(isPointer ? REFLECTION(ArgumentPointerUniform) : REFLECTION(ArgumentPodUniform),
          {kernel, ordinal, place.set, place.binding, place.offset, place.size, info});
    } else if (place.placement == Placement::LocalSize) {
      say(REFLECTION(ArgumentWorkgroup), {kernel, ordinal, place.specializationId, 1U, info});
    } else {
      say(kDescriptors.at(static_cast<std::size_t>(place.placement) -
                          static_cast<std::size_t>(Placement::SampledImage)),
          {kernel, ordinal, place.set, place.binding, info});
    }
    if (place.channelOrderOffset)
      say(REFLECTION(ImageArgumentInfoChannelOrderPushConstant), {kernel, ordinal, *place.channelOrderOffset, 4U});
    if (place.channelTypeOffset)
      say(REFLECTION(ImageArgumentInfoChannelDataTypePushConstant), {kernel, ordinal, *place.channelTypeOffset, 4U});
    if (place.samplerBitsOffset) say(kNormalizedSamplerMask, {kernel, ordinal, *place.samplerBitsOffset, 4U});
  }

  Context& context_;
  spirv::Module& module_;
  const VulkanInterface& interface_;
  Id set_;
};

#undef REFLECTION

/// Vulkan takes no module without an entry point. The description does not name this one.
void writeIdleEntryPoint(spirv::Module& module) {
  const Id function = module.newId();
  module.beginFunction(function, module.functionType(module.voidType(), {}), spv::FunctionControlMask::MaskNone);
  module.beginBlock(module.newId());
  module.emitVoid(spv::Op::OpReturn);
  module.entryPoint(function, "ocl2spv.idle", module.endFunction(), {});
}

}  // namespace

void describeInterface(Context& context, const VulkanInterface& interface) {
  spirv::Module& module = context.module;
  if (interface.kernels.empty()) writeIdleEntryPoint(module);
  const Type word = module.intType(32);
  std::vector<spirv::Operand> sizes;
  sizes.reserve(3);
  for (const std::uint32_t id : interface.workGroupSizeIds)
    sizes.emplace_back(context.resources.specialised(id, word, 1));
  const Value size = module.declare(spv::Op::OpSpecConstantComposite, module.vectorType(word, 3), sizes);
  module.decorate(size.id, spv::Decoration::BuiltIn, {spv::BuiltIn::WorkgroupSize});

  Describer describer(context, interface);
  for (const VulkanKernel& kernel : interface.kernels) describer.describe(kernel);
  describer.describeModule();
}

}  // namespace ocl2spv::lower
