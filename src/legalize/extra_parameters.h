#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

namespace ocl2spv::legalize {

/// Replaces `function`, whose signature no other module may see, with one that also takes `types`, and erases it. Each
/// direct call is replaced with one that passes poison for them, which the caller then sets.
llvm::Function* appendParameters(llvm::Function& function, llvm::ArrayRef<llvm::Type*> types);

/// The same for a function that now returns a `type`. `convert` makes the old result from each new call.
void changeResult(llvm::Function& function, llvm::Type* type,
                  llvm::function_ref<llvm::Value*(llvm::CallInst&)> convert);

}  // namespace ocl2spv::legalize
