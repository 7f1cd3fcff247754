#pragma once

#include <llvm/IR/Type.h>

#include <bit>

#include "passes/job.h"

namespace ocl2spv::passes::emulate::generic {

/// Where a generic pointer may point, with a bit for each address space. Empty if it can only be null.
using Spaces = unsigned;

inline constexpr Spaces kInPrivate = 1U << kPrivateSpace;
inline constexpr Spaces kInGlobal = 1U << kGlobalSpace;
inline constexpr Spaces kInConstant = 1U << kConstantSpace;
inline constexpr Spaces kInLocal = 1U << kLocalSpace;
inline constexpr Spaces kInWritable = kInPrivate | kInGlobal | kInLocal;
/// While the inference runs, this stands for the spaces of all pointers that it loses sight of.
inline constexpr Spaces kAsEscaped = 1U << kGenericSpace;

inline bool isGeneric(const Type* type) {
  return type->isPointerTy() && type->getPointerAddressSpace() == kGenericSpace;
}

inline bool isAmbiguous(Spaces spaces) { return std::popcount(spaces) > 1; }

/// For a set that is not ambiguous.
inline unsigned onlySpace(Spaces spaces) { return spaces == 0 ? kGlobalSpace : std::countr_zero(spaces); }

/// The spaces beyond OpenCL's are all parts of global memory.
inline Spaces spacesOf(unsigned space) { return space < kGenericSpace ? 1U << space : kInGlobal; }

}  // namespace ocl2spv::passes::emulate::generic
