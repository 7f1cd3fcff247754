#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Function.h>

#include "spirv/value.h"

namespace ocl2spv::lower {

struct Context;

/// A pointer parameter points to bytes, except where something outside the module looks at its pointee:
/// - a struct passed or returned by value has the type of its attribute;
/// - a kernel's pointer to numbers has the type that the kernel_arg_base_type metadata names;
/// - an import's or export's pointer to numbers has the type in its mangled name, since spirv-link compares types.
///
/// Refuses what a kernel cannot take.
llvm::SmallVector<spirv::Type, 8> parameterTypes(Context& context, const llvm::Function& function);

}  // namespace ocl2spv::lower
