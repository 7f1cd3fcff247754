// Gives constants the same bytes with integers in place of all pointers.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <cstdint>

namespace ocl2spv::ir {

class IntegerImages {
 public:
  /// The numbers that stand for the addresses of some variables.
  using Addresses = llvm::DenseMap<const llvm::Value*, std::uint64_t>;

  explicit IntegerImages(const llvm::Module& module, Addresses addresses = Addresses());

  /// Null for a constant that holds any other address.
  llvm::Constant* of(llvm::Constant* constant);

 private:
  llvm::Type* typeFor(llvm::Type* type);
  [[nodiscard]] llvm::Constant* numberIn(const llvm::Constant& pointer) const;
  llvm::Constant* make(llvm::Constant* constant);

  const llvm::DataLayout& layout_;
  llvm::IntegerType* word_;
  Addresses addresses_;
  llvm::DenseMap<llvm::Constant*, llvm::Constant*> images_;
  llvm::DenseMap<llvm::Type*, llvm::Type*> types_;
};

}  // namespace ocl2spv::ir
