// In local memory, Mesa rounds an address down to the size of the number there, whatever the stated alignment.
#pragma once

#include <llvm/IR/Instructions.h>

#include "legalize/address_spaces.h"
#include "legalize/builder.h"

namespace ocl2spv::legalize {

/// Whether a value of this type may hold a number or a pointer that is aligned to less than its size.
bool isMisaligned(llvm::Type* type, llvm::Align alignment, const llvm::DataLayout& layout);

template <typename Access>
bool isMisaligned(const Access& access) {
  if (access.getPointerAddressSpace() != kLocalSpace || access.isAtomic()) return false;
  const llvm::DataLayout& layout = access.getDataLayout();
  return isMisaligned(access.getAccessType(), access.getAlign(), layout) &&
         isMisaligned(access.getAccessType(), access.getPointerOperand()->getPointerAlignment(layout), layout);
}

/// Writes the load or store of a legal type again, with a vector of aligned units for each number. Returns the value
/// loaded, or null.
llvm::Value* accessInUnits(Builder& builder, llvm::Instruction& access);

}  // namespace ocl2spv::legalize
