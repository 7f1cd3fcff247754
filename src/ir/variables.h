// New variables, and values that travel in them.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "ir/names.h"

namespace ocl2spv::ir {

/// A private variable, at the start of the function.
AllocaInst* addVariable(Function& function, Type* type, llvm::MaybeAlign alignment = {});
inline AllocaInst* addVariable(llvm::IRBuilderBase& builder, Type* type, llvm::MaybeAlign alignment = {}) {
  return addVariable(*builder.GetInsertBlock()->getParent(), type, alignment);
}
/// A program-scope variable that no other module sees. It is constant if it is in constant memory.
GlobalVariable* addVariable(llvm::Module& module, unsigned space, Constant* content, const llvm::Twine& name);
/// Another variable like this one, just before it, without a name.
GlobalVariable* copyInto(unsigned space, GlobalVariable& variable);

/// The private copy that a byval parameter stands for, made from `original`, as a pointer of the parameter's type.
Value* copyOfPassed(llvm::IRBuilderBase& builder, const Argument& parameter, Value* original);
/// The bits of a value as a `type` of the same size. It goes through a variable, since objects cannot be cast.
Value* reinterpreted(llvm::IRBuilderBase& builder, Value* value, Type* type);
/// The same value, by way of a volatile variable, so that no optimiser can see where it came from.
Value* hidden(llvm::IRBuilderBase& builder, Value* value);

// For rewrites that redirect edges: values that travel in private variables do not mind how control gets there.
/// Replaces the phi with a variable, which the predecessors set.
void demote(PHINode& phi);
void demotePhis(BasicBlock& block);
/// Passes each value through a variable to those uses that it no longer dominates.
void restoreDominance(Function& function);

}  // namespace ocl2spv::ir
