#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::adapt::atomics {

/// The functions that a work-item may run before or after a fence. A fence orders memory together with the work-item's
/// own atomics, and not with those that another does for it. What other modules do is out of sight, so it may be one.
llvm::SetVector<llvm::Function*> functionsBesideFences(llvm::Module& module, bool isLibrary);

}  // namespace ocl2spv::adapt::atomics
