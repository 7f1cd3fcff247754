#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "ir/names.h"

namespace ocl2spv::ir {

/// Has each function that reads one of the constant `tables` fill a private one at run time, and erases them. Returns
/// null, or else leaves them all and returns one that is written, is exported, is too costly or has its address used.
GlobalVariable* buildTablesAtRunTime(llvm::ArrayRef<GlobalVariable*> tables);

}  // namespace ocl2spv::ir
