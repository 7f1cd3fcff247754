// What a compilation has seen of the disk, so that a cache can tell whether it would see the same again.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include "frontend/frontend.h"

namespace ocl2spv::frontend {

using Files = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// Passes each question on to `disk`, and notes its answer in the outcome.
Files watched(Files disk, Outcome& outcome);

}  // namespace ocl2spv::frontend
