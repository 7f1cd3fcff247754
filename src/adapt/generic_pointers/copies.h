#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "adapt/generic_pointers/inference.h"

namespace ocl2spv::adapt::generic {

/// Gives each instance a function of its own. The first of a function keeps it, or the one that keeps the signature.
void separateInstances(llvm::ArrayRef<Instance*> instances);

}  // namespace ocl2spv::adapt::generic
