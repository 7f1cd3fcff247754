// In local memory, Mesa rounds an address down to the size of the number there, whatever the stated alignment.
#pragma once

#include <llvm/IR/Instructions.h>

#include "legalize/address_spaces.h"
#include "legalize/builder.h"

namespace ocl2spv::legalize {

template <typename Access>
bool isMisaligned(const Access& access) {
  if (access.getPointerAddressSpace() != kLocalSpace || access.isAtomic()) return false;
  const unsigned bytes = access.getAccessType()->getScalarSizeInBits() / 8;
  return access.getAlign().value() < bytes &&
         access.getPointerOperand()->getPointerAlignment(access.getDataLayout()).value() < bytes;
}

/// Writes the load or store of a legal type again, with a vector of aligned units for each number. Returns the value
/// loaded, or null.
llvm::Value* accessInUnits(Builder& builder, llvm::Instruction& access);

}  // namespace ocl2spv::legalize
