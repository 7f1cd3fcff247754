#pragma once

#include <llvm/ADT/ArrayRef.h>
#include "passes/job.h"

namespace ocl2spv::passes::emulate::traps {

/// Whether it depends on a branch that one of `blocks` runs. The test of a loop with one exit does not count, nor does
/// a test just before a loop that skips it.
bool dependsOnBranch(Function& function, llvm::ArrayRef<const BasicBlock*> blocks);

}  // namespace ocl2spv::passes::emulate::traps
