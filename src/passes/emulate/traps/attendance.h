// How a work-item takes part in a barrier or a group function that its own code has not led it to.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::emulate::traps {

struct Appointment {
  CallInst* call;
  builtins::Meeting meeting;  ///< Its group is Work or Sub.
};

/// Moves the call to the builder's place, which the whole group reaches. Where `isActive` is false, it adds nothing to
/// the results of the others. If it is false for all, the call has no effect but to make them wait.
void attend(Builder& builder, const Appointment& appointment, Value* isActive);

/// Whether `wish` holds for any work-item of the group. It is asked once in each turn of a loop, `turn` counts these
/// from 1, and a barrier must lie between two turns. The answer may be a needless yes in the first.
Value* vote(Builder& builder, builtins::Group group, Value* wish, Value* turn);

/// The operand that leaves the result of a reduction, a scan or a vote as it is.
Constant* identityOf(spv::Op opcode, Type* type);

}  // namespace ocl2spv::passes::emulate::traps
