#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

namespace ocl2spv::input {

/// Refuses invalid IR. Debug information that is invalid or of an unknown version is dropped, with a warning.
void verify(llvm::Module& module, bool mayQuote, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::input
