#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>

namespace ocl2spv {

/// LLVM, Clang and SPIRV-Tools recurse on their input. This runs `work` here if the stack has room for input at the
/// limits, and otherwise on a thread that has, and waits. It passes exceptions on, and throws std::bad_alloc if no
/// thread can be started.
void runWithDeepStack(llvm::function_ref<void()> work);

/// The same, with this much room.
void runWithStack(std::size_t bytes, llvm::function_ref<void()> work);

}  // namespace ocl2spv
