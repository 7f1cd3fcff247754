#pragma once

#include <llvm/Transforms/Utils/ValueMapper.h>

#include "ir/calls.h"
#include "ir/names.h"

namespace ocl2spv::ir {

/// Moves the allocas whose size is fixed to the start of `to`. `growsStack` is that of the function they come from.
void moveVariables(BasicBlock& from, BasicBlock& to, bool growsStack);

/// An internal copy, just before the original. `map` gets what each value has become.
Function& copyFunction(Function& original, llvm::ValueToValueMapTy& map);

/// Inlines each call of a function that `isChosen`, also those that inlining brings in. They need bodies, and no
/// recursion.
void inlineCalls(Function& caller, FunctionTest isChosen);

}  // namespace ocl2spv::ir
