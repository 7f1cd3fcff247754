// Clang recurses on the nesting of a source, and limits only that of brackets.
#pragma once

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace ocl2spv::frontend {

/// Makes the source end with a fatal error where it nests too deeply.
void limitNesting(clang::Preprocessor& preprocessor);

/// Runs `work` on a stack that has room for a source at that limit.
void runWithRoomForNesting(llvm::function_ref<void()> work);

}  // namespace ocl2spv::frontend
