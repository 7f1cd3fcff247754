#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Function.h>

namespace ocl2spv::legalize {

/// Replaces `function`, whose signature no other module may see, with one that also takes `types`, and erases it. Each
/// direct call is replaced with one that passes poison for them, which the caller then sets.
llvm::Function* appendParameters(llvm::Function& function, llvm::ArrayRef<llvm::Type*> types);

}  // namespace ocl2spv::legalize
