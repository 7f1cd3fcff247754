#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// Takes apart every choice between images or between samplers. May split blocks.
void separateChosenObjects(llvm::Module& module);

}  // namespace ocl2spv::legalize
