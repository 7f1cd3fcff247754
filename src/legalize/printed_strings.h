#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

namespace ocl2spv::legalize {

bool isPrintf(const llvm::Function& function);

/// Makes printf's format and its %s arguments whole variables, where the strings that they can be are known, and warns
/// of the others. May split blocks.
void separatePrintedStrings(llvm::Module& module, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::legalize
