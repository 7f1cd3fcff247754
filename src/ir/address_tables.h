#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/GlobalVariable.h>

namespace ocl2spv::ir {

/// Has each function that reads one of the constant `tables` fill a private one at run time, and erases them. Returns
/// null, or else leaves them all and returns one that is written, is exported, is too costly or has its address used.
llvm::GlobalVariable* buildTablesAtRunTime(llvm::ArrayRef<llvm::GlobalVariable*> tables);

}  // namespace ocl2spv::ir
