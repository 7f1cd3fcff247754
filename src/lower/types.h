#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

#include "spirv/module.h"

namespace ocl2spv::lower {

/// Throws Refusal for an address space that OpenCL does not have.
spv::StorageClass storageClassOf(unsigned addressSpace);

spirv::ImageShape imageShapeOf(const llvm::TargetExtType* type);

/// Maps LLVM's types to SPIR-V's. A pointer type points to bytes; the users of a pointer cast it to what they need.
/// In a shader, a pointer is a number.
class Types {
 public:
  Types(spirv::Module& module, const llvm::DataLayout& layout) : module_(module), layout_(layout) {}

  spirv::Type get(llvm::Type* type) {
    const auto known = types_.find(type);
    return known != types_.end() ? known->second : add(type, 0);
  }

  [[nodiscard]] bool isDeclared(llvm::Type* type) const { return types_.contains(type); }

  /// SPIR-V has no array of no elements, so memory of a type that holds one is addressed in bytes.
  bool holdsEmptyArray(llvm::Type* type) { return type->isAggregateType() && aggregateHoldsEmptyArray(type); }

  /// The type for a variable that holds a `type` and has no initialiser but zero.
  spirv::Type storage(llvm::Type* type);

 private:
  spirv::Type add(llvm::Type* type, unsigned depth);
  spirv::Type translate(llvm::Type* type, unsigned depth);
  spirv::Type translateStruct(llvm::StructType* type, unsigned depth);
  spirv::Type translateObject(llvm::TargetExtType* type);
  spirv::Type translateMatrix(llvm::TargetExtType* type);
  [[nodiscard]] spv::StorageClass storageOf(const llvm::Type* pointer) const;
  bool aggregateHoldsEmptyArray(llvm::Type* type);
  void checkEmptyArraysTakeNoRoom(llvm::StructType* type);

  spirv::Module& module_;
  const llvm::DataLayout& layout_;
  llvm::DenseMap<llvm::Type*, spirv::Type> types_;
  llvm::DenseMap<llvm::Type*, bool> holdsEmptyArray_;
};

}  // namespace ocl2spv::lower
