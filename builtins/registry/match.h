#pragma once

#include "builtins/registry/pattern.h"
#include "builtins/registry/registry.h"
#include "mangle/signature.h"

namespace ocl2spv::builtins {

/// The one lane type of a mangled number or bool; empty for other types.
Scalars scalarOf(const mangle::Type& type);

/// Whether some choice of T makes the overload's patterns fit the declaration's IR types and mangled types.
bool fits(const Overload& overload, const Declaration& declaration);

}  // namespace ocl2spv::builtins
