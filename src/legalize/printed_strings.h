#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// Makes printf's format and its %s arguments whole variables, where the strings that they can be are known. May split
/// blocks.
void separatePrintedStrings(llvm::Module& module);

}  // namespace ocl2spv::legalize
