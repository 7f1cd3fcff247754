// The call graph. It is read off the module each time, so no pass has to keep it up to date.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "ir/function_marks.h"
#include "support/components.h"

namespace ocl2spv::ir {

using Functions = llvm::SetVector<llvm::Function*>;
using Calls = llvm::SmallVector<llvm::CallInst*>;
using FunctionTest = llvm::function_ref<bool(const llvm::Function&)>;

inline bool isKernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}
inline bool isEntryPoint(const llvm::Function& function) { return isKernel(function) && !function.isDeclaration(); }
/// Whether the host, another module or a pointer can call the function, so that it must keep its signature.
inline bool isCalledFromOutside(const llvm::Function& function) {
  return isKernel(function) || !function.hasLocalLinkage() || function.hasFnAttribute(kPointedTo);
}

/// Null unless the value is a call that names a function and agrees with its signature.
inline llvm::Function* calleeOf(const llvm::Value* value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(value);
  return call != nullptr ? call->getCalledFunction() : nullptr;
}
/// Null also for a function without a body.
llvm::Function* definedCallee(const llvm::Value* value);
/// Whether the use of a function is a call of it and nothing else.
bool isCallee(const llvm::Use& use);

/// The calls that name `function` and agree with its signature. The lowering refuses any other.
Calls directCalls(const llvm::Function& function);
/// The direct calls that `caller` makes, in the order of its instructions.
Calls callsIn(llvm::Function& caller, FunctionTest isChosen = {});
/// The operands of the function's returns.
llvm::SmallVector<llvm::Use*> resultsOf(llvm::Function& function);

Functions functionsWhere(llvm::Module& module, FunctionTest holds);
/// With all that lead to them. `addOthers` may add the callers of a function that do not name it.
Functions withCallers(Functions functions, llvm::function_ref<void(llvm::Function&, Functions&)> addOthers = {});
Functions withCallees(Functions functions);
/// The direct calls among those of `functions` that have a body.
Graph<llvm::Value*> callGraphOf(const Functions& functions);

/// Erases each of `pending` that nothing uses and that `mayGo`, and then does the same to its callees.
void eraseUncalled(Functions pending, FunctionTest mayGo);
/// Erases all functions, variables and aliases but those that are kept, which may refer only to each other.
void eraseAllBut(llvm::Module& module, llvm::function_ref<bool(llvm::GlobalValue&)> isKept);

}  // namespace ocl2spv::ir
