// LLVM 23's optimiser steps over [4 x i8] where the source steps over a float. A driver keeps a private array in
// registers only while it is addressed by its elements, and Mesa crashes on some that are not.
#include "passes/normalize/passes.h"

namespace ocl2spv::passes::normalize {
namespace {

/// The variable's type, or that of its rows or elements, which has this size. Null if the pointer is not into one.
Type* elementAround(const Value* pointer, std::uint64_t size, const llvm::DataLayout& layout) {
  constexpr unsigned kMostSteps = 8;
  const Value* base = baseOf(pointer, kMostSteps);
  Type* type = nullptr;
  if (const auto* variable = llvm::dyn_cast<AllocaInst>(base)) type = variable->getAllocatedType();
  if (const auto* variable = llvm::dyn_cast<GlobalVariable>(base)) type = variable->getValueType();
  while (type != nullptr && type->isSized() && !type->isScalableTy()) {
    if (layout.getTypeAllocSize(type) == size) return type;
    type = type->isArrayTy() ? type->getArrayElementType() : nullptr;
  }
  return nullptr;
}

/// The type of a load or a store at the address, or a few steps behind it. Null if none is at hand.
Type* accessedBehind(const Value* address) {
  constexpr unsigned kMostSteps = 4;
  for (unsigned step = 0; step < kMostSteps && !address->use_empty(); ++step) {
    const llvm::User* user = *address->user_begin();
    if (llvm::getLoadStorePointerOperand(user) == address) return llvm::getLoadStoreType(user);
    if (!llvm::isa<llvm::GetElementPtrInst>(user)) break;
    address = user;
  }
  return nullptr;
}

/// That type, or an array of it, if it fills the size.
Type* rowOf(Type* element, std::uint64_t size, const llvm::DataLayout& layout) {
  if (element == nullptr || element->isScalableTy()) return nullptr;
  if (!element->isFPOrFPVectorTy() && !(element->isIntOrIntVectorTy() && isNumberWidth(element->getScalarSizeInBits())))
    return nullptr;
  const std::uint64_t unit = layout.getTypeAllocSize(element);
  if (size % unit != 0) return nullptr;
  return size == unit ? element : llvm::ArrayType::get(element, size / unit);
}

}  // namespace

void addressByElements(Job& job) {
  const llvm::DataLayout& layout = job.module.getDataLayout();
  for (Function& function : job.module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
      if (step == nullptr || step->getNumIndices() != 1 || !isArrayOfBytes(step->getSourceElementType())) continue;
      const std::uint64_t size = step->getSourceElementType()->getArrayNumElements();
      Type* element = elementAround(step->getPointerOperand(), size, layout);
      if (element == nullptr) element = rowOf(accessedBehind(step), size, layout);
      if (element == nullptr) continue;
      step->setSourceElementType(element);
      step->setResultElementType(element);
    }
  }
}

}  // namespace ocl2spv::passes::normalize
