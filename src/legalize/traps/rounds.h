#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include "legalize/builder.h"

namespace ocl2spv::legalize::traps {

/// Lets a work-item return from `kernel` at any time after the last of `collectives` without leaving the others at a
/// barrier. `barriers` are all the work-group barriers of its call tree, and must be in the kernel itself. Both lists
/// are in the order of its instructions.
void runInRounds(Builder& builder, llvm::Function& kernel, llvm::ArrayRef<llvm::CallInst*> barriers,
                 llvm::ArrayRef<llvm::CallInst*> collectives);

}  // namespace ocl2spv::legalize::traps
