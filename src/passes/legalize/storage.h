// Stands a type that SPIR-V has in for one that it lacks, byte for byte as the module's data layout has it. The
// stand-in may have a lower alignment, so whoever uses it must state the original one.
#pragma once

#include <llvm/IR/DataLayout.h>

#include <vector>

#include "passes/legalize/scan.h"

namespace ocl2spv::passes::legalize {

class Storage {
 public:
  Storage(const llvm::DataLayout& layout, Scanner& scanner, Budget& budget)
      : layout_(layout), scanner_(scanner), budget_(budget) {}

  Type* typeFor(Type* type);

  /// The same bytes as `constant`, with the type that `typeFor` gives. Throws a Refusal if they cannot be written.
  Constant* constantFor(Constant* constant, unsigned depth = 0);

 private:
  using Constants = std::vector<Constant*>;

  Type* numberType(Type* type);
  Type* arrayType(Type* type);
  Constant* number(Constant& constant, unsigned depth);
  Constant* array(Constant& constant, unsigned depth);
  Constant* slice(Constant& array, std::uint64_t first, std::uint64_t count, unsigned depth);
  Constant* structure(llvm::StructType* type, llvm::function_ref<Constant*(unsigned)> member);
  Constant* expression(ConstantExpr& expression, unsigned depth);

  const llvm::DataLayout& layout_;
  Scanner& scanner_;
  Budget& budget_;
  llvm::DenseMap<Type*, Type*> types_;
  llvm::DenseMap<Constant*, Constant*> constants_;
};

}  // namespace ocl2spv::passes::legalize
