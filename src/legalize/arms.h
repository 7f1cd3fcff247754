#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instruction.h>

namespace ocl2spv::legalize {

/// Replaces `instruction` with a switch on `selector` that has a copy of it in the arm of each case, and returns the
/// copies. The last case is the default. It takes time in proportion to what follows in the block, so go backwards.
llvm::SmallVector<llvm::Instruction*> repeatInArms(llvm::Instruction& instruction, llvm::Value* selector,
                                                   llvm::ArrayRef<unsigned> cases);

}  // namespace ocl2spv::legalize
