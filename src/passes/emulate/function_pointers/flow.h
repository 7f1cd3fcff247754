// Where function addresses flow in a complete program, through calls and through private memory.
#pragma once

#include <vector>

#include "passes/emulate/function_pointers/callees.h"

namespace ocl2spv::passes::emulate::pointers {

/// Empty if the program is too large to tell.
struct Flow {
  /// For each indirect call whose pointer could be followed all the way back.
  llvm::DenseMap<const CallInst*, std::vector<Function*>> callees;
  /// The functions whose address is stored while the program runs, and so may turn up anywhere.
  llvm::DenseSet<const Function*> stored;
};

/// A pointer that cannot be followed is taken to lead to the callees of its site.
Flow followAddresses(llvm::Module& module, llvm::ArrayRef<Site> sites, Budget& budget);

}  // namespace ocl2spv::passes::emulate::pointers
