// Each kernel has a block of push constants of its own size, so a helper cannot name one. And the work-items of a
// sub-group can be counted only where all of them are, at the start.
#include "passes/vulkan/passes.h"

#include <map>

namespace ocl2spv::passes::vulkan {
namespace {

Value* readShared(Builder& builder, unsigned kind, Type* type, std::uint32_t offset) {
  if (kind == kSubGroupSize) {
    return builder.callBuiltin(
        spv::Op::OpGroupIAdd, type,
        {builder.getInt32(static_cast<unsigned>(spv::Scope::Subgroup)),
         builder.getInt32(static_cast<unsigned>(spv::GroupOperation::Reduce)), builder.getInt32(1)});
  }
  Values words;
  for (unsigned word = 0; word < (type->isVectorTy() ? 3 : 2); ++word)
    words.push_back(pushedWord(builder, offset + 4 * word));
  return builder.CreateBitCast(builder.fromLanes(llvm::FixedVectorType::get(builder.getInt32Ty(), words.size()), words),
                               type);
}

void provide(Job& job, unsigned kind, const Calls& calls, std::uint32_t offset) {
  Builder& builder = job.builder;
  Type* type = calls.front()->getType();
  Functions users;
  for (CallInst* call : calls) users.insert(call->getFunction());
  GlobalVariable* variable = nullptr;
  if (!llvm::all_of(users, [](const Function* user) { return isKernel(*user); }))
    variable = addVariable(job.module, kPrivateSpace, llvm::UndefValue::get(type), "ocl2spv.shared");
  llvm::DenseMap<const Function*, Value*> inKernels;
  for (Function* kernel : withCallers(users)) {
    if (!isKernel(*kernel)) continue;
    builder.SetInsertPoint(kernel->front().begin());
    builder.SetCurrentDebugLocation({});
    Value* value = inKernels[kernel] = readShared(builder, kind, type, offset);
    if (variable != nullptr) builder.CreateStore(value, variable);
  }
  for (CallInst* call : calls) {
    builder.prepareToReplace(*call);
    replaceAndErase(
        *call, isKernel(*call->getFunction()) ? inKernels[call->getFunction()] : builder.CreateLoad(type, variable));
  }
}

}  // namespace

void readSharedValues(Job& job) {
  std::map<unsigned, Calls> byKind;
  for (const Function& function : job.module) {
    if (shaderCallOf(function) != ShaderCall::Shared) continue;
    for (CallInst* call : directCalls(function)) byKind[numberAt(*call, 0)].push_back(call);
  }
  std::uint32_t offset = 0;
  for (const auto& [kind, calls] : byKind) {
    const std::uint32_t size = job.builder.layout().getTypeStoreSize(calls.front()->getType());
    if (kind != kSubGroupSize) job.vulkan.pushConstants.push_back({static_cast<PushConstantKind>(kind), offset});
    provide(job, kind, calls, offset);
    offset += size;
  }
}

}  // namespace ocl2spv::passes::vulkan
