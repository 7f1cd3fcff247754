// Sub-group functions, from those that the target has.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::optimize::atomics {

class Collectives {
 public:
  using Operation = AtomicRMWInst::BinOp;

  Collectives(const target::Rules& rules, Builder& builder);

  /// Whether they work where only a part of the sub-group is active. If not, they have no bitwise operations either.
  [[nodiscard]] bool takeAnyPart() const { return takeAnyPart_; }
  [[nodiscard]] bool have(Operation operation) const;

  // A subtraction combines its operands by adding them.
  Value* reduce(Operation operation, Value* value);
  Value* scanExclusively(Operation operation, Value* value);
  /// True in the active work-item with the lowest id.
  Value* isLeader();
  /// The leader's value. That of the others must be all zero bits.
  Value* fromLeader(Value* value);

 private:
  Value* combine(Operation operation, spv::GroupOperation extent, Value* value);
  Value* call(spv::Op opcode, Type* result, llvm::ArrayRef<Value*> operands);

  const target::Rules& rules_;
  Builder& builder_;
  bool hasSubGroups_;
  bool takeAnyPart_;
};

}  // namespace ocl2spv::passes::optimize::atomics
