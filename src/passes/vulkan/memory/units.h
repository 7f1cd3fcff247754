// An access to a region, as accesses to the elements of its array.
#pragma once

#include "passes/vulkan/memory/regions.h"

namespace ocl2spv::passes::vulkan {

struct Units {
  Value* array;  ///< An alloca or a program-scope variable.
  llvm::ArrayType* type;
  bool isLocal;
  /// Work-items may write different bytes of one unit at once, so such bytes are read and written by atomics.
  bool isContended;
};

/// The low 32 bits of an address are its offset in the array.
void rewriteAccess(Builder& builder, const Access& access, const Units& units);

}  // namespace ocl2spv::passes::vulkan
