#pragma once

#include <llvm/IR/Module.h>

#include "input/object_flow.h"

namespace ocl2spv::input {

/// Gives each place its object type. The module must be valid, and is valid again afterwards.
void retypeObjects(llvm::Module& module, const ObjectPlaces& places);

}  // namespace ocl2spv::input
