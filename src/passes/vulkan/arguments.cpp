// The arguments follow the other push constants. If they do not all fit, they have the same offsets in a uniform
// buffer. The kernel keeps its parameters, unused, for the reflection to describe.
#include "passes/vulkan/passes.h"

#include "passes/vulkan/pieces.h"
#include "spirv/limits.h"

namespace ocl2spv::passes::vulkan {
namespace {

/// The least that Vulkan lets a device have.
constexpr std::uint64_t kLeastPushConstantBytes = 128;
constexpr std::uint64_t kLeastUniformBytes = 16384;

class ArgumentWords final : public Pieces {
 public:
  ArgumentWords(Builder& builder, const VulkanArgument& argument)
      : Pieces(builder, llvm::Align(4)), argument_(argument) {}

 private:
  [[nodiscard]] unsigned widest() const override { return 4; }
  Value* readPiece(Type* type, std::uint64_t offset) override {
    const bool isPushed = argument_.placement == Placement::PushConstant;
    Value* word = callShader(builder(), isPushed ? ShaderCall::PushedWord : ShaderCall::UniformWord,
                             builder().getInt32Ty(), builder().getInt32((argument_.offset + offset) / 4));
    return builder().CreateTrunc(builder().shiftRight(word, offset % 4 * 8), type);
  }
  void writePiece(Value* /*value*/, std::uint64_t /*offset*/) override {
    throw Refusal(Code::Internal, "an argument is written");
  }

  const VulkanArgument& argument_;
};

bool isLocal(const Argument& argument) {
  return argument.getType()->isPointerTy() && argument.getType()->getPointerAddressSpace() == kLocalSpace;
}

bool hasBytes(const Argument& argument) { return !isLocal(argument) && !argument.getType()->isTargetExtTy(); }

std::uint64_t bytesOf(const Argument& argument) {
  Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
  if (type->isPointerTy() && !argument.hasByValAttr() && type->getPointerAddressSpace() == kPrivateSpace)
    throw Refusal(Code::UnsupportedConstruct, "a kernel cannot take a pointer to private memory");
  if (type->isIntOrIntVectorTy(1)) type = type->getWithNewBitWidth(8);
  return argument.getParent()->getDataLayout().getTypeAllocSize(type);
}

void layOut(Job& job, const Function& kernel, VulkanKernel& description) {
  const std::optional<DeviceProfile>& device = job.rules.device();
  const std::uint64_t pushRoom =
      device && device->maxPushConstantBytes != 0 ? device->maxPushConstantBytes : kLeastPushConstantBytes;
  const std::uint64_t uniformRoom = std::clamp<std::uint64_t>(device ? device->maxParameterBytes : 0,
                                                              kLeastUniformBytes, 4 * spirv::kStructMemberLimit.most);
  if (description.pushConstantBytes > pushRoom)
    throw Refusal(Code::LimitExceeded, "what it asks of its images does not fit in " + std::to_string(pushRoom) +
                                           " bytes of push constants");
  std::uint64_t end = description.pushConstantBytes;
  std::uint32_t bindings = 0;
  for (const auto [argument, described] : llvm::zip(kernel.args(), description.arguments)) {
    refuseQueuesAndPipes(argument.getType());
    bindings += argument.getType()->isTargetExtTy() ? 1 : 0;
    if (!hasBytes(argument)) continue;
    const std::uint64_t size = bytesOf(argument);
    if (size > uniformRoom || end + size > uniformRoom)
      throw Refusal(Code::LimitExceeded, "its arguments take more than " + std::to_string(uniformRoom) + " bytes");
    described.offset = end;
    described.size = size;
    end = llvm::alignTo(end + size, 4);
  }
  (end <= pushRoom ? description.pushConstantBytes : description.uniformBufferBytes) = end;
  for (const auto [argument, described] : llvm::zip(kernel.args(), description.arguments)) {
    if (end <= pushRoom || !hasBytes(argument)) continue;
    described.placement = Placement::UniformBuffer;
    described.set = job.vulkan.literalSamplers.empty() ? 0 : 1;
    described.binding = bindings;
  }
}

Value* read(Builder& builder, const Argument& argument, const VulkanArgument& described) {
  if (isLocal(argument)) {
    Value* bytes = callShader(builder, ShaderCall::Specialised, builder.getInt32Ty(),
                              {builder.getInt32(described.specializationId), builder.getInt32(1)});
    AllocaInst* object = builder.CreateAlloca(builder.getInt8Ty(), kLocalSpace, bytes);
    object->setAlignment(argument.getParamAlign().valueOrOne());
    return object;
  }
  ArgumentWords words(builder, described);
  if (!argument.hasByValAttr()) return words.read(argument.getType());
  const std::uint64_t count = llvm::divideCeil(described.size, 4);
  AllocaInst* copy = addVariable(builder, llvm::ArrayType::get(builder.getInt32Ty(), count),
                                 std::max(argument.getParamAlign().valueOrOne(), llvm::Align(4)));
  for (std::uint64_t offset = 0; offset < described.size; offset += 4)
    builder.CreateStore(words.read(builder.getInt32Ty(), offset), builder.offset(copy, offset));
  return copy;
}

}  // namespace

void readArguments(Job& job) {
  Kernels kernels(job);
  std::uint32_t nextId = job.vulkan.workGroupSizeIds.back() + 2;
  for (Function* kernel : functionsWhere(job.module, isEntryPoint)) {
    VulkanKernel& description = kernels.of(*kernel);
    try {
      layOut(job, *kernel, description);
      job.builder.SetInsertPoint(kernel->front().begin());
      job.builder.SetCurrentDebugLocation({});
      for (const auto [argument, described] : llvm::zip(kernel->args(), description.arguments)) {
        if (isLocal(argument)) described = {.placement = Placement::LocalSize, .specializationId = nextId++};
        if (!argument.use_empty() && !argument.getType()->isTargetExtTy())
          argument.replaceAllUsesWith(read(job.builder, argument, described));
      }
    } catch (const Refusal& refusal) {
      job.reporter.report(refusal, *kernel);
    }
  }
}

}  // namespace ocl2spv::passes::vulkan
