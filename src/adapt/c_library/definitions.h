// Each of these writes the body of a declaration if it knows the name and the signature, and says whether it did.
#pragma once

#include <llvm/IR/Function.h>

#include "legalize/builder.h"

namespace ocl2spv::adapt::libc {

bool defineMath(legalize::Builder& body, llvm::Function& function);
bool defineComplex(legalize::Builder& body, llvm::Function& function);
bool defineBytes(legalize::Builder& body, llvm::Function& function);

/// Gives the function its first block, and puts the builder there.
inline void beginBody(legalize::Builder& body, llvm::Function& function) {
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  body.SetInsertPoint(llvm::BasicBlock::Create(function.getContext(), "", &function));
}

}  // namespace ocl2spv::adapt::libc
