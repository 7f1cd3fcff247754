// Mesa takes x + 0 for x, and x * 0 and 0 / x for 0, whatever the module says of NaN and the sign of zero.
#pragma once

#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {

/// Makes each constant zero at run time, where the driver cannot see it.
void hideZeros(Builder& builder, Function& function);

/// In a choice between two constant integers, Mesa takes the bits of -0.0 for 0. Null if the choice is no such one.
Value* withZero(Builder& builder, llvm::SelectInst& choice);

}  // namespace ocl2spv::passes::vulkan
