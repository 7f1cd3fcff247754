// The type of a function is fixed, so a new signature means a new function that takes the old one's place.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "ir/names.h"

namespace ocl2spv::ir {

llvm::FunctionType* signatureOf(Type* result, llvm::ArrayRef<Value*> arguments);
/// An internal function with one empty block.
Function& addFunction(llvm::Module& module, llvm::FunctionType* type, const llvm::Twine& name);

/// Gives a new function the place, name, attributes, body and uses of `old`. The body still has the old arguments, and
/// calls the old type. The caller sees to both, and then erases `old`.
Function& succeed(Function& old, llvm::FunctionType* type);

/// How the two signatures meet. Without a conversion a value keeps its place, and a new parameter gets poison.
struct Conversions {
  /// What stands for an old parameter. The builder is at the start of the body.
  llvm::function_ref<Value*(llvm::IRBuilder<>&, Argument& old)> parameter;
  /// Changes the arguments of a call. The builder is before it.
  llvm::function_ref<void(llvm::IRBuilder<>&, llvm::SmallVector<Value*>& arguments)> arguments;
  /// What stands for the old result of a call. The builder is after it.
  llvm::function_ref<Value*(llvm::IRBuilder<>&, CallInst& call)> result;
};
/// Replaces the function, and gives its direct calls the new type. A value whose type changes is not cast: its users
/// must suit the new one. If the number of parameters stays, the calls remain the same objects.
Function& changeSignature(Function& old, llvm::FunctionType* type, const Conversions& convert = {});
Function& appendParameters(Function& old, llvm::ArrayRef<Type*> types);

/// Moves the body of a kernel or an export to a new internal function, which it returns. `function` then only calls
/// that one, and so do its former callers.
Function& separateBody(Function& function);
/// The helpers for which `isUnfit` holds. Where others depend on the signature of one, its separated body.
llvm::SmallVector<Function*> helpersToChange(llvm::Module& module, bool (*isUnfit)(const Function&));

}  // namespace ocl2spv::ir
