// Small instruction sequences that the lowering and many generators share.
#pragma once

#include "spirv/module.h"

namespace ocl2spv::spirv {

/// The value in every lane of a vector. A value that has those lanes already is returned as it is.
Value splat(Module& module, Value value, unsigned lanes);

/// No instruction if the type is right already.
Value bitcast(Module& module, Value value, Type type);

/// Widens or narrows integers, lane by lane.
Value resize(Module& module, Value value, Type type, bool isSigned);

/// OpSelect in the form that every version takes: a scalar condition is splatted for vectors.
Value select(Module& module, Value condition, Value ifTrue, Value ifFalse);

/// A comparison whose result is a boolean with the lanes of `left`.
Value compare(Module& module, spv::Op opcode, Value left, Value right);

}  // namespace ocl2spv::spirv
