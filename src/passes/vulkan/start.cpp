// What holds for the whole module, and the small things that the other passes share.
#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {
namespace {

constexpr llvm::StringLiteral kTypedKind = "ocl2spv.typed";

/// The program's own specialisation constants keep their ids.
std::uint32_t firstFreeId(llvm::Module& module) {
  constexpr std::uint64_t kLargestId = INT32_MAX;
  std::uint64_t first = 0;
  for (const CallInst* call : callsThatWrite(module, spv::Op::OpSpecConstant)) {
    if (!call->arg_empty() && llvm::isa<ConstantInt>(call->getArgOperand(0)))
      first = std::max(first, llvm::cast<ConstantInt>(call->getArgOperand(0))->getLimitedValue(kLargestId) + 1);
  }
  if (first > kLargestId)
    throw Refusal(Code::LimitExceeded, "for Vulkan, the id of a specialisation constant must be below 2147483647");
  return first;
}

}  // namespace

void startShader(Job& job) {
  job.rules.checkAddressBits(job.builder.layout().getPointerSizeInBits());
  if (job.options.library) throw MissingFeature("linkage (not in Vulkan; translate all inputs together)");
  for (const Function& function : job.module) {
    if (shaderCallOf(function))
      job.reporter.report({Code::LinkConflict, "has a name that belongs to ocl2spv"}, function);
  }
  const std::uint32_t first = firstFreeId(job.module);
  job.vulkan.workGroupSizeIds = {first, first + 1, first + 2};
}

Kernels::Kernels(Job& job) : job_(job) {
  std::vector<VulkanKernel>& kernels = job.vulkan.kernels;
  const auto& shared = job.vulkan.pushConstants;
  const std::uint32_t sharedBytes =
      shared.empty() ? 0 : shared.back().offset + (shared.back().kind < PushConstantKind::GlobalOffset ? 8 : 12);
  const bool isFirst = kernels.empty();
  for (const Function* kernel : functionsWhere(job.module, isEntryPoint)) {
    if (!kernel->hasName()) throw Refusal(Code::UnsupportedConstruct, "a kernel must have a name");
    places_.try_emplace(kernel->getName(), places_.size());
    if (isFirst)
      kernels.push_back({kernel->getName().str(), std::vector<VulkanArgument>(kernel->arg_size()), sharedBytes});
  }
}

Value* sharedValue(Builder& builder, PushConstantKind kind) {
  Type* type = builder.getInt64Ty();
  if (kind >= PushConstantKind::GlobalOffset) type = llvm::FixedVectorType::get(builder.getInt32Ty(), 3);
  return callShader(builder, ShaderCall::Shared, type, builder.getInt32(static_cast<unsigned>(kind)));
}

Value* pushedWord(Builder& builder, std::uint32_t offset) {
  return callShader(builder, ShaderCall::PushedWord, builder.getInt32Ty(), builder.getInt32(offset / 4));
}

void refuseQueuesAndPipes(const Type* type) {
  const llvm::StringRef name = type->isTargetExtTy() ? type->getTargetExtName() : "";
  if (name == "spirv.DeviceEvent" || name == "spirv.Queue") throw MissingFeature("device enqueue (not in Vulkan)");
  if (name == "spirv.Pipe" || name == "spirv.ReserveId") throw MissingFeature("pipes (not in Vulkan)");
}

AllocaInst* addTypedVariable(Builder& builder, Type* type) {
  AllocaInst* variable = addVariable(builder, type);
  variable->setMetadata(kTypedKind, llvm::MDNode::get(builder.getContext(), {}));
  return variable;
}

bool isTypedVariable(const Value* value) {
  const auto* variable = llvm::dyn_cast<AllocaInst>(value);
  return variable != nullptr && variable->hasMetadataOtherThanDebugLoc() && variable->hasMetadata(kTypedKind);
}

}  // namespace ocl2spv::passes::vulkan
