// The call graph. It is read off the module each time, so no pass has to keep it up to date.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "ir/function_marks.h"
#include "ir/names.h"
#include "support/components.h"

namespace ocl2spv::ir {

using Functions = llvm::SetVector<Function*>;
using Calls = llvm::SmallVector<CallInst*>;
using FunctionTest = llvm::function_ref<bool(const Function&)>;

inline bool isKernel(const Function& function) { return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL; }
inline bool isEntryPoint(const Function& function) { return isKernel(function) && !function.isDeclaration(); }
/// Whether the host, another module or a pointer can call the function, so that it must keep its signature.
inline bool isCalledFromOutside(const Function& function) {
  return isKernel(function) || !function.hasLocalLinkage() || function.hasFnAttribute(kPointedTo);
}

/// Null unless the value is a call that names a function and agrees with its signature.
inline Function* calleeOf(const Value* value) {
  const auto* call = llvm::dyn_cast<CallInst>(value);
  return call != nullptr ? call->getCalledFunction() : nullptr;
}
/// Null also for a function without a body.
Function* definedCallee(const Value* value);
/// Whether the use of a function is a call of it and nothing else.
bool isCallee(const Use& use);

/// The calls that name `function` and agree with its signature. The lowering refuses any other.
Calls directCalls(const Function& function);
/// The direct calls that `caller` makes, in the order of its instructions.
Calls callsIn(Function& caller, FunctionTest isChosen = {});
/// The operands of the function's returns.
llvm::SmallVector<Use*> resultsOf(Function& function);

Functions functionsWhere(llvm::Module& module, FunctionTest holds);
/// With all that lead to them. `addOthers` may add the callers of a function that do not name it.
Functions withCallers(Functions functions, llvm::function_ref<void(Function&, Functions&)> addOthers = {});
Functions withCallees(Functions functions);
/// The direct calls among those of `functions` that have a body.
Graph<Value*> callGraphOf(const Functions& functions);

/// Erases each of `pending` that nothing uses and that `mayGo`, and then does the same to its callees.
void eraseUncalled(Functions pending, FunctionTest mayGo);
/// Erases all functions, variables and aliases but those that are kept, which may refer only to each other.
void eraseAllBut(llvm::Module& module, llvm::function_ref<bool(llvm::GlobalValue&)> isKept);

}  // namespace ocl2spv::ir
