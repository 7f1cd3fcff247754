#pragma once

#include <utility>
#include <vector>

#include "ir/names.h"

namespace ocl2spv::ir {

/// LLVM rehashes a whole constant for each member that is replaced, so replacing all addresses in a table is quadratic.
/// While this lives, each long table in an initialiser is a tree of short structs. Its variable has another value type
/// meanwhile, and must not be erased.
class FoldedTables {
 public:
  explicit FoldedTables(llvm::Module& module);
  ~FoldedTables();
  FoldedTables(const FoldedTables&) = delete;
  FoldedTables& operator=(const FoldedTables&) = delete;

 private:
  std::vector<std::pair<GlobalVariable*, Type*>> variables_;
};

}  // namespace ocl2spv::ir
