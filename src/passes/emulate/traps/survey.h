// Which functions can trap, and what the rest of the group may be waiting at when they do.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "passes/job.h"

namespace ocl2spv::passes::emulate::traps {

/// The kinds of call that a work-item may not stay away from.
enum Duty : std::uint8_t {
  kAppointment,  ///< One that it can attend after it has trapped.
  kAccess,
  kImport,  ///< It may hold either of the others.
  kDutyCount,
};

/// A trap, and a call that the others may still make after it.
struct Desertion {
  const CallInst* trap = nullptr;
  const CallInst* duty = nullptr;
};

/// Covers a function's whole call tree. Each instruction is one example, or null if there is none.
struct Summary {
  const CallInst* trap = nullptr;
  std::array<const CallInst*, kDutyCount> duties{};
  std::array<Desertion, kDutyCount> desertions{};
  /// In instructions, once the callees that hold an appointment are inlined. The greatest number if they cannot be.
  std::uint64_t flatSize = 0;
  const CallInst* gathering = nullptr;  ///< A call that the whole sub-group must be brought to.
  bool recursesToAppointment = false;
  bool branchesToAppointment = false;  ///< As dependsOnBranch has it.
};

bool isTrap(const Function& function);

class Survey {
 public:
  /// Nothing may follow a trap in its block but `unreachable`. A function outside `scope` is taken to have neither.
  explicit Survey(const Functions& scope);

  /// The functions that have a body, each after those that it calls, unless they call it back.
  [[nodiscard]] const std::vector<Function*>& calleesFirst() const { return order_; }
  [[nodiscard]] Summary of(const Function& function) const { return summaries_.lookup(&function); }
  /// For a call of a function without a body.
  std::optional<Duty> dutyOf(const CallInst& call);
  /// For a call of a builtin. Its group is never the Argument.
  builtins::Meeting meetingOf(const CallInst& call);

 private:
  Summary ofCall(const CallInst& call);
  Summary summarise(Function& function);

  std::vector<Function*> order_;
  llvm::DenseMap<const Function*, Summary> summaries_;
  llvm::DenseMap<const Function*, std::optional<builtins::Meeting>> builtins_;  ///< Unset for an import.
};

}  // namespace ocl2spv::passes::emulate::traps
