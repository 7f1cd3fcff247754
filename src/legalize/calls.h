// Who calls a function, and whether its signature is ours to change.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include "support/function_marks.h"

namespace ocl2spv::legalize {

/// The calls that name `function` and agree with its signature. The lowering refuses any other.
llvm::SmallVector<llvm::CallInst*> directCalls(const llvm::Function& function);

inline bool isKernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

/// Whether the host, another module or a pointer can call the function, so that it must keep its signature.
inline bool isCalledFromOutside(const llvm::Function& function) {
  return isKernel(function) || !function.hasLocalLinkage() || function.hasFnAttribute(kPointedTo);
}

/// Moves the body of a kernel or an export to a new internal function, which it returns. `function` then only calls
/// that one, and so do its former callers.
llvm::Function& separateBody(llvm::Function& function);

/// Replaces a function with one of the type that its arguments have been given. Its calls still have the old type.
llvm::Function& changeType(llvm::Function& function, llvm::FunctionType* type);

/// Makes a call of a builtin or an intrinsic name a declaration with the types that its arguments have now.
void redeclareCallee(llvm::CallInst& call);

/// A call of a builtin, in no block yet. The module may declare its symbol with other types too, or define it.
llvm::CallInst* callOfVariant(llvm::Module& module, llvm::StringRef symbol, llvm::Type* result,
                              llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace ocl2spv::legalize
