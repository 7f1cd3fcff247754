// Each of these writes the body of a declaration if it knows the name and the signature, and says whether it did.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::normalize::libc {

bool defineMath(Builder& body, Function& function);
bool defineComplex(Builder& body, Function& function);
bool defineBytes(Builder& body, Function& function);

/// Gives the function its first block, and puts the builder there.
inline void beginBody(Builder& body, Function& function) {
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  body.SetInsertPoint(BasicBlock::Create(function.getContext(), "", &function));
}

}  // namespace ocl2spv::passes::normalize::libc
