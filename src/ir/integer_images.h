// Gives constants the same bytes with integers in place of all pointers.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>

#include <cstdint>

#include "ir/names.h"

namespace ocl2spv::ir {

class IntegerImages {
 public:
  /// The numbers that stand for the addresses of some variables.
  using Addresses = llvm::DenseMap<const Value*, std::uint64_t>;

  explicit IntegerImages(const llvm::Module& module, Addresses addresses = Addresses());

  /// Null for a constant that holds any other address.
  Constant* of(Constant* constant);

 private:
  Type* typeFor(Type* type);
  [[nodiscard]] Constant* numberIn(const Constant& pointer) const;
  Constant* make(Constant* constant);

  const llvm::DataLayout& layout_;
  llvm::IntegerType* word_;
  Addresses addresses_;
  llvm::DenseMap<Constant*, Constant*> images_;
  llvm::DenseMap<Type*, Type*> types_;
};

}  // namespace ocl2spv::ir
