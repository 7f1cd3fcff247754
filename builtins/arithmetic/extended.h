// The generators for functions that are one instruction of OpenCL.std.
#pragma once

#include <spirv/unified1/OpenCL.std.h>

#include "builtins/call.h"

namespace ocl2spv::builtins {

/// A scalar argument of a function with a vector result is spread over the lanes first.
spirv::Value extended(Call& call, OpenCLLIB::Entrypoints instruction);
/// The last argument points to a second result, of the first one's type.
spirv::Value extendedWithOutput(Call& call, OpenCLLIB::Entrypoints instruction);
/// The last argument points to an int for each lane.
spirv::Value extendedWithIntegerOutput(Call& call, OpenCLLIB::Entrypoints instruction);

}  // namespace ocl2spv::builtins
