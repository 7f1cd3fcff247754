// OpenCL C's blocks, known by how they are used.
#pragma once

#include "ir/names.h"

namespace ocl2spv::ir {

/// Whether the function's address goes only into block literals, which start with {i32 size, i32 alignment, address}.
/// Clang always calls a block directly, so nothing reads the address there.
bool isBlockFunction(const Function& function);

}  // namespace ocl2spv::ir
