// Stands a type that SPIR-V has in for one that it lacks, byte for byte as the module's data layout has it. The
// stand-in may have a lower alignment, so whoever uses it must state the original one.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DataLayout.h>

#include <vector>

#include "passes/legalize/scan.h"

namespace ocl2spv::passes::legalize {

class Storage {
 public:
  Storage(const llvm::DataLayout& layout, Scanner& scanner, Budget& budget)
      : layout_(layout), scanner_(scanner), budget_(budget) {}

  llvm::Type* typeFor(llvm::Type* type);

  /// The same bytes as `constant`, with the type that `typeFor` gives. Throws a Refusal if they cannot be written.
  llvm::Constant* constantFor(llvm::Constant* constant, unsigned depth = 0);

 private:
  using Constants = std::vector<llvm::Constant*>;

  llvm::Type* numberType(llvm::Type* type);
  llvm::Type* arrayType(llvm::Type* type);
  llvm::Constant* number(llvm::Constant& constant, unsigned depth);
  llvm::Constant* array(llvm::Constant& constant, unsigned depth);
  llvm::Constant* slice(llvm::Constant& array, std::uint64_t first, std::uint64_t count, unsigned depth);
  llvm::Constant* structure(llvm::StructType* type, llvm::function_ref<llvm::Constant*(unsigned)> member);
  llvm::Constant* expression(llvm::ConstantExpr& expression, unsigned depth);

  const llvm::DataLayout& layout_;
  Scanner& scanner_;
  Budget& budget_;
  llvm::DenseMap<llvm::Type*, llvm::Type*> types_;
  llvm::DenseMap<llvm::Constant*, llvm::Constant*> constants_;
};

}  // namespace ocl2spv::passes::legalize
