#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Defines the functions of C's library and of the compiler's run-time library that Clang's own builtins and operators
/// call. A library imports them instead, since another module may define them.
void defineCLibrary(const Job& job);

}  // namespace ocl2spv::adapt
