// Intrinsics that the lowering has no row for become plain IR. An expansion works on integers of any width and
// vectors of any length, and may use other intrinsics: later rewrites deal with both.
#pragma once

#include <llvm/IR/Intrinsics.h>

#include "passes/job.h"

namespace ocl2spv::passes::legalize {

/// Writes the meaning of a call just before it, and returns its result, if it has one.
using Expansion = Value* (*)(Builder&, CallInst&);

/// Null if `call` is to stay as it is.
Expansion expansionOf(llvm::Intrinsic::ID id, const CallInst& call, const target::Rules& rules);

// The families, one in each file of intrinsics/.
Expansion floatingExpansion(llvm::Intrinsic::ID id, const CallInst& call);
Expansion hintExpansion(llvm::Intrinsic::ID id, const CallInst& call);
Expansion integerExpansion(llvm::Intrinsic::ID id, const CallInst& call, const target::Rules& rules);
Expansion maskedExpansion(llvm::Intrinsic::ID id, const CallInst& call);
Expansion memoryExpansion(llvm::Intrinsic::ID id, const CallInst& call, const target::Rules& rules);
Expansion vectorExpansion(llvm::Intrinsic::ID id, const CallInst& call);

}  // namespace ocl2spv::passes::legalize
