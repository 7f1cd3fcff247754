// The virtual tables of a complete program.
#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::adapt::pointers {

/// The description of a type needs C++'s run-time library. Unless the program may ask for one, the tables lose it.
void dropUnreadTypeInformation(llvm::Module& module);

/// For a target without variables in global memory. Each function must be a number by now.
void gatherVirtualTables(llvm::Module& module);

/// Lets loads find the gathered tables. Other constants must have left global memory by now.
void redirectTableReads(llvm::Module& module);

}  // namespace ocl2spv::adapt::pointers
