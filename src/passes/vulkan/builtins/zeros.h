// Mesa takes x + 0 for x, and x * 0 and 0 / x for 0, whatever the module says of NaN and the sign of zero.
#pragma once

#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {

/// The result, computed on the bits, if an operand is a constant zero that the driver could get wrong. Otherwise null.
Value* withZero(Builder& builder, llvm::BinaryOperator& operation);
/// The same for llvm.fmuladd, which becomes a product and a sum.
Value* withZero(Builder& builder, CallInst& multiplyAdd);
/// The same for a choice between two constant integers, in which Mesa takes the bits of -0.0 for 0.
Value* withZero(Builder& builder, llvm::SelectInst& choice);

/// It does so in a choice of floats too, however far the constant has come. So each -0.0 is made at run time.
void hideNegativeZeros(Builder& builder, Function& function);

}  // namespace ocl2spv::passes::vulkan
