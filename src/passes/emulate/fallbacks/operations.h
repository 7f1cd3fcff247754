// A call of a group function or a bit operation, in whichever spelling, and how it is put in terms that a fallback or
// the target takes.
#pragma once

#include "builtins/registry/fallbacks.h"
#include "passes/emulate/fallbacks/library.h"

namespace ocl2spv::passes::emulate::fallbacks {

struct Operation : builtins::Wish {
  Values operands;  ///< Those after the scope and the group operation.
  Type* result = nullptr;
};

/// Nothing if the call is none, or if it is malformed, which the lowering will say.
std::optional<Operation> operationOf(const CallInst& call, const mangle::Signature& signature,
                                     const builtins::Writes& writes);
/// Whether the target has the instruction for these very types.
bool isNativeAsGiven(const target::Rules& rules, const Operation& operation);

class OperationWriter {
 public:
  /// With `Attendance::Some`, a fallback that needs the whole group is not linked. The builtin is called for now.
  OperationWriter(Job& job, Library& library, builtins::Attendance attendance)
      : job_(job), builder_(job.builder), library_(library), attendance_(attendance) {}

  [[nodiscard]] bool canWrite(const Operation& operation) const;
  /// At the builder's place.
  Value* write(Operation operation);
  /// The operands must be of the fallback's types.
  Value* callFallback(const Operation& operation, const builtins::Fallback& fallback);

 private:
  Value* byLanes(const Operation& operation);
  Value* asNumbers(Operation operation, spv::Op arithmetic);
  Value* allEqual(const Operation& operation);
  Value* inWords(Operation operation);
  Value* computeWide(Operation operation, const builtins::Operator& which);
  Value* writeAsItIs(const Operation& operation);
  CallInst* callBuiltin(const Operation& operation);

  Job& job_;
  Builder& builder_;
  Library& library_;
  builtins::Attendance attendance_;
};

/// Whether SPIR-V lets a part of the group come to the instruction.
bool mayDiverge(spv::Op opcode);

}  // namespace ocl2spv::passes::emulate::fallbacks
