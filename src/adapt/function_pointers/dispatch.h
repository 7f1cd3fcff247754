// The two forms of a function pointer.
#pragma once

#include "adapt/function_pointers/callees.h"

namespace ocl2spv::adapt::pointers {

/// Makes each address a number, and each call a switch.
void useNumbers(llvm::Module& module, llvm::ArrayRef<llvm::Function*> pointedTo, llvm::ArrayRef<Site> sites);

/// Whether it is a barrier or a function of a whole group.
bool isMeeting(const llvm::Function& function);

/// Whether a pointer may lead to a barrier or a local variable. Intel's runtime gets both wrong behind an address.
bool pointsToGroupWork(llvm::Module& module, llvm::ArrayRef<llvm::Function*> pointedTo, llvm::ArrayRef<Site> sites);

/// Leaves them for SPV_INTEL_function_pointers, in a form that the other rewrites and the drivers get right.
void useAddresses(llvm::Module& module, llvm::ArrayRef<llvm::Function*> pointedTo, llvm::ArrayRef<Site> sites);

}  // namespace ocl2spv::adapt::pointers
