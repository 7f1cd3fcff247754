#include "adapt/aggregated_atomics/fences.h"

#include <llvm/IR/InstIterator.h>

#include <variant>
#include <vector>

#include "builtins/registry/table.h"
#include "legalize/calls.h"
#include "mangle/source_name.h"

namespace ocl2spv::adapt::atomics {
namespace {

/// A whole barrier is none, since it also orders the others with the work-item that does the atomic.
bool mayBeFence(const llvm::Function& declaration) {
  if (declaration.isIntrinsic() || declaration.doesNotAccessMemory()) return false;
  const mangle::Signature signature = mangle::parse(declaration.getName());
  return !builtins::namesBuiltin(signature) || llvm::any_of(builtins::writesOf(signature), [](const auto& writes) {
    const auto* barrier = std::get_if<builtins::Barrier>(&writes);
    return std::holds_alternative<builtins::Fence>(writes) ||
           (barrier != nullptr && barrier->opcode != spv::Op::OpControlBarrier);
  });
}

bool holdsFenceOrUnseenCall(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return llvm::isa<llvm::FenceInst>(instruction) || (call != nullptr && call->isIndirectCall());
  });
}

}  // namespace

llvm::SetVector<llvm::Function*> functionsBesideFences(llvm::Module& module, bool isLibrary) {
  llvm::SetVector<llvm::Function*> found;
  for (llvm::Function& function : module) {
    if (function.isDeclaration() ? mayBeFence(function) : holdsFenceOrUnseenCall(function)) found.insert(&function);
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (llvm::CallInst* call : legalize::directCalls(*found[i])) found.insert(call->getFunction());
  }
  for (llvm::Function& function : module) {
    const bool isExport = isLibrary && !function.hasLocalLinkage() && !legalize::isKernel(function) &&
                          !function.getName().starts_with(mangle::kKernelTwinPrefix);
    if (isExport || function.hasFnAttribute(kPointedTo)) found.insert(&function);
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (llvm::Instruction& instruction : llvm::instructions(*found[i])) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && call->getCalledFunction() != nullptr) found.insert(call->getCalledFunction());
    }
  }
  return found;
}

}  // namespace ocl2spv::adapt::atomics
