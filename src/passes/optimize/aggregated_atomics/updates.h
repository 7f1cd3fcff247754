// The atomics that can be aggregated, in all their spellings.
#pragma once

#include <vector>

#include "builtins/registry/writes.h"
#include "passes/job.h"

namespace ocl2spv::passes::optimize::atomics {

struct Update {
  Instruction* atomic;  ///< Its first operand is the address.
  AtomicRMWInst::BinOp operation;
  /// The operand that is the value. An increment or a decrement has none, and is an Add or a Sub.
  unsigned valuePlace;
  bool isStep = false;
  bool isRelaxed = false;
  builtins::Spelling spelling = builtins::Spelling::Spirv;
};

/// In the order of the program.
std::vector<Update> findUpdates(llvm::Module& module);

/// Writes a copy of the atomic that applies `value` in place of its own.
Value* withValue(Builder& builder, const Update& update, Value* value);

}  // namespace ocl2spv::passes::optimize::atomics
