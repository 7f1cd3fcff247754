#pragma once

#include "ir/names.h"

namespace ocl2spv::ir {

/// Computes, at the start of `function`, each of its constant operands that `isChosen`. That must hold only for
/// expressions and aggregates, and for every one that holds a chosen constant.
void computeConstants(Function& function, llvm::function_ref<bool(const Constant*)> isChosen);

/// Throws a Refusal if `depth` levels of types or constants are too many.
void checkNesting(unsigned depth);

/// Visits what the nested structs and arrays hold, in order and with its offset, for as long as `visit` returns true.
void forEachMember(Constant& whole, const llvm::DataLayout& layout,
                   llvm::function_ref<bool(Constant&, std::uint64_t offset)> visit);

}  // namespace ocl2spv::ir
