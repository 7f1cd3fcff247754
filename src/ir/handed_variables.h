#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IRBuilder.h>

#include "ir/names.h"

namespace ocl2spv::ir {

/// Gives the address that stands for a variable, with the builder at the start of a kernel or an export.
using AddressSource = llvm::function_ref<Value*(llvm::IRBuilder<>&, GlobalVariable&)>;

/// Each kernel and each export that reaches one of `variables` asks `source` for it, once, and hands the address down
/// to the functions that named it. No initialiser may hold a variable. Returns false, and changes nothing, if a
/// function has no room for another parameter or the module would grow too much.
bool handDownFromKernels(llvm::ArrayRef<GlobalVariable*> variables, AddressSource source);

}  // namespace ocl2spv::ir
