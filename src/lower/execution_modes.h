#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Metadata.h>

#include "lower/functions.h"

namespace ocl2spv::lower {

/// Whether an entry of !spirv.ExecutionMode asks for other floating-point results than OpenCL's own.
bool changesFloats(const llvm::MDNode& request);

/// Those that follow from the kernel's metadata and code, and its entries of !spirv.ExecutionMode.
void writeExecutionModes(spirv::Module& module, FunctionRecord& kernel, llvm::ArrayRef<const llvm::MDNode*> requests);

}  // namespace ocl2spv::lower
