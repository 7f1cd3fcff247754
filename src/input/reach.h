#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/GlobalValue.h>

#include <span>

#include "input/symbols.h"
#include "input/unit.h"

namespace ocl2spv::input {

/// Reads the bodies that `roots` reach through calls, constants and initialisers, and erases every other function
/// and variable without reading it. Refuses constants and metadata that nest too deeply.
void keepReached(std::span<Unit> units, const Symbols& symbols, llvm::ArrayRef<llvm::GlobalValue*> roots,
                 bool keepsDebugInfo);

}  // namespace ocl2spv::input
