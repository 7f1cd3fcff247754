// A look at the bitstream before LLVM's reader gets it, for what the reader would report poorly or not survive.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <string>

#include "support/budget.h"

namespace ocl2spv::input {

struct Survey {
  /// The module has typed pointers to opaque structs, which is how clang 14 writes OpenCL's object types.
  bool hasOpaqueStructs = false;
  /// The module has queues, device events or reserve ids as target types.
  bool hasHandleTypes = false;
};

/// Reads the producer, the sizes of the outer blocks and the type table. Refuses bitcode that is truncated or newer
/// than our LLVM, and types nested too deeply.
Survey survey(const Input& input, const Budget& budget);

/// A copy in which every constant bitcast to a handle type is an inttoptr.
///
/// Clang 17 to 21 write CLK_NULL_EVENT as a bitcast of -1, and the reader crashes when it tries to fold that. It leaves
/// an inttoptr alone, whatever its type, for repairHandles() to replace.
std::string withReadableHandleCasts(const Input& input);

}  // namespace ocl2spv::input
