// New variables, and values that travel in them.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace ocl2spv::ir {

/// A private variable, at the start of the function.
llvm::AllocaInst* addVariable(llvm::Function& function, llvm::Type* type, llvm::MaybeAlign alignment = {});
inline llvm::AllocaInst* addVariable(llvm::IRBuilderBase& builder, llvm::Type* type, llvm::MaybeAlign alignment = {}) {
  return addVariable(*builder.GetInsertBlock()->getParent(), type, alignment);
}
/// A program-scope variable that no other module sees. It is constant if it is in constant memory.
llvm::GlobalVariable* addVariable(llvm::Module& module, unsigned space, llvm::Constant* content,
                                  const llvm::Twine& name);
/// Another variable like this one, just before it, without a name.
llvm::GlobalVariable* copyInto(unsigned space, llvm::GlobalVariable& variable);

/// The private copy that a byval parameter stands for, made from `original`, as a pointer of the parameter's type.
llvm::Value* copyOfPassed(llvm::IRBuilderBase& builder, const llvm::Argument& parameter, llvm::Value* original);
/// The bits of a value as a `type` of the same size. It goes through a variable, since objects cannot be cast.
llvm::Value* reinterpreted(llvm::IRBuilderBase& builder, llvm::Value* value, llvm::Type* type);
/// The same value, by way of a volatile variable, so that no optimiser can see where it came from.
llvm::Value* hidden(llvm::IRBuilderBase& builder, llvm::Value* value);

// For rewrites that redirect edges: values that travel in private variables do not mind how control gets there.
/// Replaces the phi with a variable, which the predecessors set.
void demote(llvm::PHINode& phi);
void demotePhis(llvm::BasicBlock& block);
/// Passes each value through a variable to those uses that it no longer dominates.
void restoreDominance(llvm::Function& function);

}  // namespace ocl2spv::ir
