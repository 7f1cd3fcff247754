// When C++ for OpenCL indexes a constexpr array, clang puts the values in constant memory and casts their address to
// the space that the array was declared in. SPIR-V has no such cast, so it stands for a copy in that space.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Operator.h>

#include "lower/types.h"

namespace ocl2spv::lower {

/// Whether the constant casts to `storage` a variable in constant memory whose address does not matter.
inline bool isTableCopy(const llvm::Constant& constant, spv::StorageClass storage) {
  const auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(&constant);
  const auto* table = cast != nullptr ? llvm::dyn_cast<llvm::GlobalVariable>(cast->getPointerOperand()) : nullptr;
  return table != nullptr && table->isConstant() && table->hasInitializer() && table->hasGlobalUnnamedAddr() &&
         storageClassOf(table->getAddressSpace()) == spv::StorageClass::UniformConstant &&
         storageClassOf(cast->getDestAddressSpace()) == storage;
}

}  // namespace ocl2spv::lower
