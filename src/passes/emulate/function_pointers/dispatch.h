// The two forms of a function pointer, and the tables that hold them.
#pragma once

#include "passes/emulate/function_pointers/callees.h"

namespace ocl2spv::passes::emulate::pointers {

/// Makes each address a number, and each call a switch.
void useNumbers(Job& job, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites);

/// Takes the pointers that were made of numbers out of constant aggregates. A variable then holds integers, and code
/// builds the aggregate with instructions.
void unpackNumberTables(Job& job, llvm::ArrayRef<Constant*> pointers);

/// Whether a pointer may lead to a barrier or a local variable.
bool pointsToGroupWork(llvm::Module& module, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites);

/// Leaves them for SPV_INTEL_function_pointers, in a form that the other rewrites and the drivers get right.
void useAddresses(Job& job, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites);

// The virtual tables of a complete program.
/// The description of a type needs C++'s run-time library. Unless the program may ask for one, the tables lose it.
void dropUnreadTypeInformation(llvm::Module& module);
/// For a target without variables in global memory. Each function must be a number by now.
void gatherVirtualTables(Job& job);

}  // namespace ocl2spv::passes::emulate::pointers
