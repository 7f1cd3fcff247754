// Which builtins were replaced, and where. The notes are attributes, and so stay with a function that is rewritten.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <string>
#include <vector>

#include "ir/names.h"

namespace ocl2spv::ir {

void noteFallback(Function& function, llvm::StringRef name);
/// Those in the function's own body.
llvm::SmallVector<llvm::StringRef> fallbacksIn(const Function& function);
/// For each function, those in all that it calls too, sorted.
llvm::DenseMap<const Function*, std::vector<std::string>> reachedFallbacks(const llvm::Module& module);

}  // namespace ocl2spv::ir
