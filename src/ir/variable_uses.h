// Where program-scope variables are used.
#pragma once

#include "ir/flow.h"
#include "ir/names.h"

namespace ocl2spv::ir {

/// The uses of some variables in one function, and the pointers that are computed from them.
struct Usage : Trail {
  Uses roots;          ///< The operands that are one of the variables.
  bool mixes = false;  ///< Whether such a pointer can also be some other pointer.
};

/// Those that the module defines.
llvm::SmallVector<GlobalVariable*> localVariables(llvm::Module& module);

class VariableUses {
 public:
  explicit VariableUses(llvm::ArrayRef<GlobalVariable*> variables);

  [[nodiscard]] bool isVariable(Value* value) const {
    return variables_.contains(llvm::dyn_cast<GlobalVariable>(value));
  }
  /// Those that name a variable, also within a constant.
  [[nodiscard]] llvm::ArrayRef<Function*> functions() const { return functions_.getArrayRef(); }
  /// Those of them that have it in a constant struct, array or vector.
  [[nodiscard]] llvm::ArrayRef<Function*> aggregators() const { return aggregators_.getArrayRef(); }
  /// The variables whose initialisers hold the address of one.
  [[nodiscard]] llvm::ArrayRef<GlobalVariable*> tables() const { return tables_.getArrayRef(); }

  /// Turns the function's constants that hold a variable into instructions.
  void computeHolders(Function& function) const;
  /// Does that too.
  [[nodiscard]] Usage trace(Function& function) const;

 private:
  llvm::DenseSet<const GlobalVariable*> variables_;
  llvm::DenseSet<const Constant*> holders_;
  llvm::SetVector<Function*> functions_;
  llvm::SetVector<Function*> aggregators_;
  llvm::SetVector<GlobalVariable*> tables_;
};

}  // namespace ocl2spv::ir
