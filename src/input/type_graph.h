#pragma once

#include <llvm/ADT/StringRef.h>

#include "input/depth.h"
#include "support/budget.h"

namespace ocl2spv::input {

/// Fails for types that nest too deeply, or that share their members so much that LLVM's walks would not end.
void checkTypeGraph(const Graph& types, llvm::StringRef input, const Budget& budget);

}  // namespace ocl2spv::input
