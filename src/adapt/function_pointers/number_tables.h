#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::adapt::pointers {

/// Takes the pointers that were made of numbers out of constant aggregates, where Mesa aborts on them. A variable then
/// holds integers, and code builds the aggregate with instructions.
void unpackNumberTables(const llvm::Module& module, llvm::ArrayRef<llvm::Constant*> pointers);

}  // namespace ocl2spv::adapt::pointers
