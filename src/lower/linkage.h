#pragma once

#include <llvm/IR/GlobalValue.h>

#include "spirv/value.h"

namespace ocl2spv::lower {

struct Context;

/// In a library, marks a declaration as imported and an external definition as exported.
void writeLinkage(Context& context, const llvm::GlobalValue& symbol, spirv::Id id);

/// Whether other modules know the symbol by its name.
bool isLinked(const Context& context, const llvm::GlobalValue& symbol);

/// Warns of an import whose name looks like a builtin's, since the driver would have to define it.
void checkImportedName(Context& context, const llvm::GlobalValue& symbol);

}  // namespace ocl2spv::lower
