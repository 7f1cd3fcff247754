// Arithmetic on a number held in limbs, lowest first: any count of 64-bit ones, or a single narrower one. It wraps at
// the width of all the limbs together, and knows nothing of the width that they stand for.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::legalize::limbs {

Values add(Builder& builder, const Values& left, const Values& right);
Values subtract(Builder& builder, const Values& left, const Values& right);
Values multiply(Builder& builder, const Values& left, const Values& right);

/// `amount` has the type of a limb.
Values shiftLeft(Builder& builder, const Values& number, Value* amount);
Values shiftRight(Builder& builder, const Values& number, Value* amount, bool isSigned);

Value* compare(Builder& builder, llvm::CmpInst::Predicate predicate, const Values& left, const Values& right);

/// The limb that extends `number` upwards.
Value* extension(Builder& builder, const Values& number, bool isSigned);

}  // namespace ocl2spv::passes::legalize::limbs
