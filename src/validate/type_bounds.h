#pragma once

#include "inspect/binary.h"

namespace ocl2spv::validation {

/// Throws Refusal for types that would exhaust SPIRV-Tools. It recurses over a type as a tree, however much its parts
/// are shared, and it spells the name of each type and constant out of the names within it.
void checkTypeBounds(const inspect::Binary& binary);

}  // namespace ocl2spv::validation
