// Where program-scope variables are used.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace ocl2spv::legalize {

/// The uses of some variables in one function.
struct Usage {
  std::vector<llvm::Use*> roots;                ///< The operands that are one of the variables.
  llvm::SetVector<llvm::Instruction*> derived;  ///< The pointers computed from them.
  std::vector<llvm::Use*> uses;                 ///< The roots, and every use of a derived pointer.

  /// Whether a derived pointer can also be some other pointer.
  [[nodiscard]] bool mixes() const;
  /// To be called once the roots point into `space`.
  void moveTo(unsigned space) const;
};

/// Whether the use only reads or writes what the pointer points to.
bool isAccess(const llvm::Use& use);
bool derivesPointer(const llvm::User* user);

class VariableUses {
 public:
  explicit VariableUses(llvm::ArrayRef<llvm::GlobalVariable*> variables);

  [[nodiscard]] bool isVariable(llvm::Value* value) const {
    return variables_.contains(llvm::dyn_cast<llvm::GlobalVariable>(value));
  }
  /// Those that name a variable, also within a constant.
  [[nodiscard]] llvm::ArrayRef<llvm::Function*> functions() const { return functions_.getArrayRef(); }
  /// Those of them that have it in a constant struct, array or vector.
  [[nodiscard]] llvm::ArrayRef<llvm::Function*> aggregators() const { return aggregators_.getArrayRef(); }
  /// The variables whose initialisers hold the address of one.
  [[nodiscard]] llvm::ArrayRef<llvm::GlobalVariable*> tables() const { return tables_.getArrayRef(); }

  /// Turns the function's constants that hold a variable into instructions.
  void computeHolders(llvm::Function& function) const;
  /// Does that too.
  [[nodiscard]] Usage trace(llvm::Function& function) const;

 private:
  llvm::DenseSet<const llvm::GlobalVariable*> variables_;
  llvm::DenseSet<const llvm::Constant*> holders_;
  llvm::SetVector<llvm::Function*> functions_;
  llvm::SetVector<llvm::Function*> aggregators_;
  llvm::SetVector<llvm::GlobalVariable*> tables_;
};

/// Whether the variable is only loaded and stored as one pointer, as in unoptimised code.
bool isPointerSlot(const llvm::AllocaInst& variable);

}  // namespace ocl2spv::legalize
