#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// Moves the program-scope variables that are defined in address space 0 to another one. Throws a Refusal that names
/// the variable, after setting `culprit` if the use of it in one function is the reason.
void movePrivateGlobals(llvm::Module& module, const llvm::Instruction*& culprit);

}  // namespace ocl2spv::legalize
