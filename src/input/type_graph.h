#pragma once

#include <llvm/ADT/StringRef.h>

#include "input/depth.h"
#include "support/budget.h"

#include <cstdint>

namespace ocl2spv::input {

/// Fails for types that nest too deeply, or that share their members so much that LLVM's walks would not end.
void checkTypeGraph(const Graph& types, llvm::StringRef input, const Budget& budget);

// These refuse a vector type and an integer type that are too large to read.
void checkLanes(std::uint64_t lanes, llvm::StringRef input);
void checkBits(std::uint64_t bits, llvm::StringRef input);

}  // namespace ocl2spv::input
