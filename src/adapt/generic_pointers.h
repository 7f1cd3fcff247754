#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// For a target without the generic address space. Afterwards nothing is accessed through a generic pointer: one that
/// is left is only stored or handed on, so the lowering may write it as a global one.
void resolveGenericPointers(const Job& job);

}  // namespace ocl2spv::adapt
