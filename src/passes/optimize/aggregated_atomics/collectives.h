// Sub-group functions, from those that the target has.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::optimize::atomics {

class Collectives {
 public:
  using Operation = llvm::AtomicRMWInst::BinOp;

  Collectives(const target::Rules& rules, Builder& builder);

  /// Whether they work where only a part of the sub-group is active. If not, they have no bitwise operations either.
  [[nodiscard]] bool takeAnyPart() const { return takeAnyPart_; }
  [[nodiscard]] bool have(Operation operation) const;

  // A subtraction combines its operands by adding them.
  llvm::Value* reduce(Operation operation, llvm::Value* value);
  llvm::Value* scanExclusively(Operation operation, llvm::Value* value);
  /// True in the active work-item with the lowest id.
  llvm::Value* isLeader();
  /// The leader's value. That of the others must be all zero bits.
  llvm::Value* fromLeader(llvm::Value* value);

 private:
  llvm::Value* combine(Operation operation, spv::GroupOperation extent, llvm::Value* value);
  llvm::Value* call(spv::Op opcode, llvm::Type* result, llvm::ArrayRef<llvm::Value*> operands);

  const target::Rules& rules_;
  Builder& builder_;
  bool hasSubGroups_;
  bool takeAnyPart_;
};

}  // namespace ocl2spv::passes::optimize::atomics
