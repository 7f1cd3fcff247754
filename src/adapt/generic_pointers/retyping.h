#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "adapt/generic_pointers/inference.h"
#include "adapt/generic_pointers/roles.h"
#include "support/budget.h"

namespace ocl2spv::adapt::generic {

/// Gives each generic pointer the form for its spaces. Each instance must have a function of its own.
void retype(llvm::ArrayRef<Instance*> instances, Roles& roles, Budget& budget);

}  // namespace ocl2spv::adapt::generic
