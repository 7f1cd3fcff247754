// The passes that only a compute shader needs. docs/internals/vulkan.md says how they work together.
#pragma once

#include "ir/shader_calls.h"
#include "passes/job.h"

namespace ocl2spv::passes::vulkan {

void startShader(Job& job);
void printToBuffer(Job& job);
void spellOutCopies(Job& job);
void replaceBuiltins(Job& job);
void replaceLateBuiltins(Job& job);
void computeWorkItems(Job& job);
void gatherData(Job& job);
void readSharedValues(Job& job);
void inlineIntoKernels(Job& job);
void bindImages(Job& job);
void readArguments(Job& job);
void placeMemory(Job& job);

/// The description of a kernel, which is made when it is first asked for.
class Kernels {
 public:
  explicit Kernels(Job& job);
  VulkanKernel& of(const Function& kernel) { return job_.vulkan.kernels[places_.at(kernel.getName())]; }

 private:
  Job& job_;
  llvm::StringMap<std::size_t> places_;
};

/// What the host says of the launch: an address as an integer, or three numbers.
Value* sharedValue(Builder& builder, PushConstantKind kind);
Value* pushedWord(Builder& builder, std::uint32_t offset);

/// A private variable that keeps its type, although a builtin gets its address.
AllocaInst* addTypedVariable(Builder& builder, Type* type);
bool isTypedVariable(const Value* value);

void refuseQueuesAndPipes(const Type* type);

inline void replaceAndErase(Instruction& instruction, Value* replacement) {
  if (!instruction.getType()->isVoidTy()) instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

}  // namespace ocl2spv::passes::vulkan
