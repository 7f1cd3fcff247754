#pragma once

#include <llvm/IR/Function.h>

#include "legalize/builder.h"

namespace ocl2spv::legalize {

/// Gives each freeze and each dynamic lane index in `functions` an operand that is never poison or undef, and keeps the
/// indices in range. The whole module must be legal already, and stays so.
void removePoison(Builder& builder, llvm::ArrayRef<llvm::Function*> functions);

}  // namespace ocl2spv::legalize
