// The code that notices when the other work-items run, although it is no appointment.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::emulate::traps {

class Company {
 public:
  explicit Company(llvm::Module& module);

  /// Whether it leads to a non-uniform function, whose result depends on who comes along.
  [[nodiscard]] bool isCounted(const Instruction& instruction) const;
  /// Whether it can be the test of a loop that waits for another sub-group.
  [[nodiscard]] bool mayPoll(const Instruction& instruction, bool isInLoop) const;

 private:
  Functions counting_;
  Functions polling_;
};

}  // namespace ocl2spv::passes::emulate::traps
