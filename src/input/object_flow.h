#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Module.h>

#include "input/object_types.h"

namespace ocl2spv::input {

/// The places that hold an object as a pointer, each with the object's type. A function stands for its result and for
/// all calls of it, and an alloca for what it holds; an argument or any other instruction stands for itself.
using ObjectPlaces = llvm::MapVector<llvm::Value*, llvm::Type*>;

/// Follows objects from the signatures that show them through calls, results, phis, selects and private variables.
ObjectPlaces traceObjects(llvm::Module& module, const ObjectSignatures& typedPointers);

}  // namespace ocl2spv::input
