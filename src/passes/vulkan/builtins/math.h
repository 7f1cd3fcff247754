// The instructions of OpenCL.std, and the arithmetic for which Vulkan's own is too loose.
#pragma once

#include "ir/linked_code.h"
#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {

/// Each function writes at the builder's place, and returns null if the instruction can stay.
class Math {
 public:
  explicit Math(Job& job) : job_(job), builder_(job.builder) {}

  Value* replace(CallInst& call, OpenCLLIB::Entrypoints given);
  /// For fdiv and frem.
  Value* replaceDivision(llvm::BinaryOperator& operation);

 private:
  Value* callLibrary(OpenCLLIB::Entrypoints instruction, Type* result, Values operands);
  Value* withOutput(OpenCLLIB::Entrypoints instruction, Type* result, Values operands);
  Value* forEachLane(OpenCLLIB::Entrypoints instruction, Type* result, const Values& operands);
  Value* callExact(llvm::StringRef operation, Type* result, llvm::ArrayRef<Value*> operands);
  Value* multiplyAdd(CallInst& call);
  Value* select(CallInst& call);
  Value* shuffle(CallInst& call);

  Job& job_;
  Builder& builder_;
  LinkedCode code_{builder_};
};

}  // namespace ocl2spv::passes::vulkan
