#include "lower/shader/resources.h"

#include "ir/address_spaces.h"
#include "ir/metadata.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {

using enum spv::Op;
using ir::numberAt;
using ir::ShaderCall;
using spirv::Literal;

Resources::Resources(spirv::Module& module, Types& types, const VulkanInterface& interface)
    : module_(module), types_(types) {
  for (const VulkanKernel& kernel : interface.kernels) kernels_[kernel.name] = &kernel;
}

std::vector<spirv::Operand> Resources::takeUsed() {
  std::vector<spirv::Operand> variables;
  for (const std::uint32_t id : used_.takeVector()) variables.emplace_back(spirv::Id{id});
  return variables;
}

spirv::Value Resources::variable(spirv::Type type, spv::StorageClass storage, std::optional<Binding> binding) {
  spirv::Value& known = variables_[{type.id().word, binding}];
  if (!known) {
    known = module_.declare(OpVariable, module_.pointerType(type, storage), {storage});
    if (binding) module_.decorate(known.id, spv::Decoration::DescriptorSet, {Literal{binding->first}});
    if (binding) module_.decorate(known.id, spv::Decoration::Binding, {Literal{binding->second}});
  }
  used_.insert(known.id.word);
  return known;
}

// A struct of words suits every layout that Vulkan may demand, where an array in a uniform buffer would need gaps.
spirv::Value Resources::word(const llvm::CallInst& call, bool isPushed) {
  const VulkanKernel& kernel = *kernels_.at(call.getFunction()->getName());
  const std::uint32_t count = (isPushed ? kernel.pushConstantBytes : kernel.uniformBufferBytes) / 4;
  const spirv::Type word = module_.intType(32);
  spirv::Type& block = blocks_[count];
  if (!block) {
    block = module_.structType(std::vector(count, word));
    module_.decorate(block.id(), spv::Decoration::Block);
    for (std::uint32_t member = 0; member < count; ++member)
      module_.decorateMember(block, member, spv::Decoration::Offset, Literal{4 * member});
  }
  std::optional<Binding> binding;
  if (!isPushed) {
    const auto first = std::ranges::find(kernel.arguments, Placement::UniformBuffer, &VulkanArgument::placement);
    binding = {first->set, first->binding};
  }
  const auto storage = isPushed ? spv::StorageClass::PushConstant : spv::StorageClass::Uniform;
  const spirv::Value member = module_.emit(OpAccessChain, module_.pointerType(word, storage),
                                           {variable(block, storage, binding), module_.constant32(numberAt(call, 0))});
  return module_.emit(OpLoad, word, {member});
}

spirv::Value Resources::specialised(std::uint32_t id, spirv::Type type, std::uint64_t usual) {
  spirv::Value& known = specialised_[{id, type.width(), usual}];
  if (known) return known;
  llvm::SmallVector<spirv::Operand, 2> words{Literal{static_cast<std::uint32_t>(usual)}};
  if (type.width() == 64) words.emplace_back(Literal{static_cast<std::uint32_t>(usual >> 32)});
  known = module_.declare(OpSpecConstant, type, {words});
  module_.decorate(known.id, spv::Decoration::SpecId, {Literal{id}});
  return known;
}

spirv::Value Resources::descriptor(spirv::Type type, const llvm::CallInst& call, unsigned setPlace) {
  const Binding binding(numberAt(call, setPlace), numberAt(call, setPlace + 1));
  return module_.emit(OpLoad, type, {variable(type, spv::StorageClass::UniformConstant, binding)});
}

spirv::Value Resources::accessImage(Scope& scope, const llvm::CallInst& call, ShaderCall what) {
  const spirv::ImageShape shape = imageShapeOf(llvm::cast<llvm::TargetExtType>(call.getArgOperand(0)->getType()));
  const auto channel = static_cast<ir::Channel>(numberAt(call, 1));
  spirv::Type lane = channel == ir::Channel::Float ? module_.floatType(32) : module_.intType(32);
  if (channel == ir::Channel::Signed) lane = module_.signedIntType();
  const spirv::Type texel = module_.vectorType(lane, 4);
  const spirv::Value image = descriptor(module_.imageType(shape, lane), call, 2);
  const spirv::Type result = types_.get(call.getType());
  const bool isReadOnly = shape.access == spv::AccessQualifier::ReadOnly;
  const bool hasLevels = isReadOnly && shape.dimension != spv::Dim::Buffer;
  const spirv::Value zero = module_.constant32(0);
  if (what == ShaderCall::ImageSize)
    return hasLevels ? module_.emit(OpImageQuerySizeLod, result, {image, zero})
                     : module_.emit(OpImageQuerySize, result, {image});

  using Mask = spv::ImageOperandsMask;
  std::vector<spirv::Operand> operands{image, scope.operand(call.getArgOperand(ir::kImageArguments))};
  if (what == ShaderCall::ImageWrite) {
    operands.insert(operands.end(),
                    {spirv::bitcast(module_, scope.operand(call.getArgOperand(ir::kImageArguments + 1)), texel),
                     Mask::NonPrivateTexel});
    module_.emitVoid(OpImageWrite, operands);
    return {};
  }
  spv::Op opcode = isReadOnly ? OpImageFetch : OpImageRead;
  if (what == ShaderCall::ImageSample) {
    opcode = OpImageSampleExplicitLod;
    const spirv::Value sampler = descriptor(module_.handleType(OpTypeSampler), call, ir::kImageArguments + 1);
    operands.front() = module_.emit(OpSampledImage, module_.sampledImageType(image.type), {image, sampler});
    operands.insert(operands.end(), {Mask::Lod, module_.constant(module_.floatType(32), 0)});
  } else if (hasLevels) {
    operands.insert(operands.end(), {Mask::Lod, zero});
  } else if (!isReadOnly) {
    operands.emplace_back(Mask::NonPrivateTexel);
  }
  return spirv::bitcast(module_, module_.emit(opcode, texel, operands), result);
}

spirv::Value Resources::write(Scope& scope, const llvm::CallInst& call, ShaderCall what) {
  const spirv::Type type = types_.get(call.getType());
  switch (what) {
    case ShaderCall::Input:
      return module_.emit(OpLoad, type, {module_.builtInVariable(static_cast<spv::BuiltIn>(numberAt(call, 0)), type)});
    case ShaderCall::PushedWord:
    case ShaderCall::UniformWord: return word(call, what == ShaderCall::PushedWord);
    case ShaderCall::Specialised: return specialised(numberAt(call, 0), type, numberAt(call, 1));
    case ShaderCall::Shared: throw Refusal(Code::Internal, "a shared value has not been read");
    default: return accessImage(scope, call, what);
  }
}

spirv::Value Resources::lengthOf(const llvm::ArrayType& fixed, const llvm::MDNode& growth) {
  const spirv::Type word = module_.intType(32);
  const auto apply = [&](spv::Op opcode, spirv::Value left, spirv::Value right) {
    return module_.intern(OpSpecConstantOp, word, {opcode, left, right});
  };
  const unsigned elementBytes = fixed.getElementType()->getIntegerBitWidth() / 8;
  spirv::Value added = module_.constant32(0);
  for (unsigned i = 0; i < growth.getNumOperands(); ++i) {
    const llvm::MDNode& part = *ir::nodeAt(&growth, i);
    const auto number = [&](unsigned index) { return ir::integerAt(part, index).value_or(0); };
    spirv::Value count = specialised(number(0), types_.get(ir::constantAt(&part, 1)->getType()), number(1));
    if (count.type != word) count = module_.intern(OpSpecConstantOp, word, {OpUConvert, count});
    const spirv::Value bytes = apply(OpIMul, count, module_.constant32(number(2)));
    const spirv::Value padded = apply(OpIAdd, bytes, module_.constant32(number(3) - 1));
    const spirv::Value steps = apply(OpUDiv, padded, module_.constant32(number(3)));
    added = apply(OpIAdd, added, apply(OpIMul, steps, module_.constant32(number(3) / elementBytes)));
  }
  // Reflection finds the fixed part in the first operand.
  return apply(OpIAdd, module_.constant32(fixed.getNumElements()), added);
}

spirv::Value Resources::declare(const llvm::GlobalVariable& variable) {
  const unsigned space = variable.getAddressSpace();
  if ((space != ir::kLocalSpace && space != ir::kPrivateSpace) ||
      !llvm::isa<llvm::UndefValue>(variable.getInitializer()))
    throw Refusal(Code::UnsupportedConstruct,
                  "the program-scope variable is not in the global, constant or local address space");
  llvm::Type* held = variable.getValueType();
  spirv::Type type;
  if (const llvm::MDNode* growth = variable.getMetadata(ir::kGrowthKind)) {
    const spirv::Value length = lengthOf(*llvm::cast<llvm::ArrayType>(held), *growth);
    type = module_.arrayType(types_.get(held->getArrayElementType()), length);
  } else {
    type = types_.get(held);
  }
  const auto storage = space == ir::kLocalSpace ? spv::StorageClass::Workgroup : spv::StorageClass::Private;
  return module_.declare(OpVariable, module_.pointerType(type, storage), {storage});
}

}  // namespace ocl2spv::lower
