#pragma once

#include "ir/names.h"

namespace ocl2spv::ir {

/// Unreachable code may use a value before it is defined, which no rewrite should have to think about.
void removeUnreachableBlocks(Function& function);

/// Moves what follows `instruction` to a new block, and returns that. The cost is in proportion to what is moved, so
/// split a block at its last place first.
inline BasicBlock* splitAfter(Instruction& instruction) {
  return instruction.getParent()->splitBasicBlock(instruction.getNextNode());
}

/// Replaces `instruction` with a switch on `selector` that has a copy of it in the arm of each case, and returns the
/// copies. The last case is the default. It splits the block too.
llvm::SmallVector<Instruction*> repeatInArms(Instruction& instruction, Value* selector, llvm::ArrayRef<unsigned> cases);

}  // namespace ocl2spv::ir
