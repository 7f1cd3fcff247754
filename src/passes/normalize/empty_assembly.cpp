// A program writes an empty `asm` to keep the optimiser from seeing through a value or from moving accesses. A volatile
// variable and a fence tell a driver the same.
#include "passes/normalize/passes.h"

#include <llvm/IR/InlineAsm.h>

namespace ocl2spv::passes::normalize {
namespace {

/// An output that is tied to no input of its type has whatever its register held, which only a device could tell.
void replaceAssembly(Builder& builder, CallInst& call, const llvm::InlineAsm& assembly) {
  const llvm::InlineAsm::ConstraintInfoVector constraints = assembly.ParseConstraints();
  llvm::SmallVector<Value*> arguments;
  unsigned nextArgument = 0;
  bool touchesMemory = false;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : constraints) {
    arguments.push_back(constraint.hasArg() ? call.getArgOperand(nextArgument++) : nullptr);
    touchesMemory |= constraint.isIndirect || llvm::is_contained(constraint.Codes, "{memory}");
  }
  Values results;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : constraints) {
    if (constraint.Type != llvm::InlineAsm::isOutput || constraint.isIndirect) continue;
    Type* type = call.getType();
    if (type->isStructTy()) type = type->getStructElementType(results.size());
    if (!constraint.hasMatchingInput() || arguments[constraint.MatchingInput]->getType() != type) return;
    results.push_back(arguments[constraint.MatchingInput]);
  }

  builder.prepareToReplace(call);
  if (touchesMemory)
    builder.callSymbol(builtins::kFenceSymbol, builder.getVoidTy(),
                       builder.getInt32(builtins::kLocalFence | builtins::kGlobalFence));
  for (Value*& result : results) result = hidden(builder, result);
  if (!results.empty())
    call.replaceAllUsesWith(call.getType()->isStructTy() ? builder.aggregate(call.getType(), results) : results[0]);
  call.eraseFromParent();
}

}  // namespace

void replaceEmptyAssembly(Job& job) {
  for (Function& function : job.module) {
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
      auto* call = llvm::dyn_cast<CallInst>(&instruction);
      const auto* assembly = call != nullptr ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
      if (assembly != nullptr && assembly->getAsmString().trim().empty())
        replaceAssembly(job.builder, *call, *assembly);
    }
  }
}

}  // namespace ocl2spv::passes::normalize
