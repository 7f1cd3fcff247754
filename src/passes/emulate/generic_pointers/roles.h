// What an instruction does with a generic pointer.
#pragma once

#include <cstdint>
#include <optional>

#include "passes/emulate/generic_pointers/spaces.h"
#include "passes/job.h"

namespace ocl2spv::passes::emulate::generic {

enum class Role : std::uint8_t {
  Derived,   ///< The result points into the same space.
  Assigned,  ///< To a variable whose address goes nowhere else, as in unoptimised code.
  Passed,    ///< To a function that gets a copy for each combination of spaces.
  Returned,
  Compared,
  Counted,   ///< It becomes an integer.
  Cast,      ///< To a space that it is known to be in.
  Tested,    ///< By to_global and its kin.
  Fenced,    ///< By get_fence.
  Classed,   ///< By OpGenericPtrMemSemantics.
  Accessed,  ///< By an instruction or a builtin that exists for each space.
  Printed,
  Escapes,  ///< Into memory, or to a function whose signature must stay.
  Refused,
};

struct Usage {
  Role role;
  Spaces accepted = kInWritable | kInConstant;  ///< For Accessed.
};

class Roles {
 public:
  explicit Roles(Job& job) : job_(job) {}

  Usage of(const Use& use);

  /// The function that a call passes its pointers to, if it may be copied.
  [[nodiscard]] Function* copiedCallee(const Instruction& instruction) const;
  /// Whether a declaration is a function of another module, and no builtin.
  bool isImport(const Function& declaration) { return !builtinUsages(declaration); }
  bool isSlot(const Value* address);

 private:
  using Usages = std::optional<llvm::SmallVector<Usage, 4>>;

  Usage ofArgument(const CallInst& call, const Use& use);
  const Usages& builtinUsages(const Function& declaration);

  Job& job_;
  llvm::DenseMap<const Function*, Usages> declarations_;
  llvm::DenseMap<const AllocaInst*, bool> slots_;
};

}  // namespace ocl2spv::passes::emulate::generic
