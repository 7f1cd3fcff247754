#pragma once

#include <llvm/IR/Type.h>

#include <bit>

#include "legalize/address_spaces.h"

namespace ocl2spv::adapt::generic {

/// Where a generic pointer may point, with a bit for each address space. Empty if it can only be null.
using Spaces = unsigned;

inline constexpr Spaces kInPrivate = 1U << legalize::kPrivateSpace;
inline constexpr Spaces kInGlobal = 1U << legalize::kGlobalSpace;
inline constexpr Spaces kInConstant = 1U << legalize::kConstantSpace;
inline constexpr Spaces kInLocal = 1U << legalize::kLocalSpace;
inline constexpr Spaces kInWritable = kInPrivate | kInGlobal | kInLocal;
/// While the inference runs, this stands for the spaces of all pointers that it loses sight of.
inline constexpr Spaces kAsEscaped = 1U << legalize::kGenericSpace;

inline bool isGeneric(const llvm::Type* type) {
  return type->isPointerTy() && type->getPointerAddressSpace() == legalize::kGenericSpace;
}

inline bool isAmbiguous(Spaces spaces) { return std::popcount(spaces) > 1; }

/// For a set that is not ambiguous.
inline unsigned onlySpace(Spaces spaces) { return spaces == 0 ? legalize::kGlobalSpace : std::countr_zero(spaces); }

/// The spaces beyond OpenCL's are all parts of global memory.
inline Spaces spacesOf(unsigned space) { return space < legalize::kGenericSpace ? 1U << space : kInGlobal; }

}  // namespace ocl2spv::adapt::generic
