#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// With -g, clang 22 calls a function's second enqueued block "__f_block_invoke.1_kernel". Intel's CPU runtime finds
/// blocks by their names and aborts on that one, so it gets the usual form, "__f_block_invoke_2_kernel".
void renameBlockKernels(llvm::Module& module);

}  // namespace ocl2spv::legalize
