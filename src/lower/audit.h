#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

namespace ocl2spv::lower {

/// Adds an error for each attribute, operand bundle or decoration that is more than a hint and has no translation. It
/// comes before any rewrite, which might replace what carries them. docs/annotations.md gives the fate of all others.
void audit(const llvm::Module& source, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::lower
