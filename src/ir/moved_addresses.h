// Moves an object to another address space, where no cast leads from the new space to the old one. Every pointer that
// is derived from the object changes its type: through address arithmetic, phis, the variables of unoptimised code,
// parameters and results. A place that also holds pointers to other objects cannot change, and no function is cloned.
#pragma once

#include "ir/flow.h"
#include "ir/names.h"

namespace ocl2spv::ir {

/// Gives the trail's values, variables and results the new space, which its starts have already. Checks nothing.
void moveTo(unsigned space, const Trail& trail);

/// `objects` are in the new space, private or constant, and have just been given the uses of the old ones, which must
/// all be instructions. Throws Refusal, with a reason that starts "its address", for a use that cannot follow,
/// and then has changed nothing. Only a later rewrite can remove a cast from the constant to the generic space.
void followMovedAddresses(llvm::ArrayRef<Value*> objects, bool isLibrary, bool keepsGenericCasts = false);

}  // namespace ocl2spv::ir
