#include "passes/legalize/intrinsics.h"

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {

Expansion expansionOf(llvm::Intrinsic::ID id, const CallInst& call, const target::Rules& rules) {
  // Most calls in real programs are of these three.
  if (id == llvm::Intrinsic::fmuladd || id == llvm::Intrinsic::lifetime_start || id == llvm::Intrinsic::lifetime_end) {
    return nullptr;
  }
  for (const auto family : {integerExpansion, memoryExpansion}) {
    if (const Expansion expansion = family(id, call, rules)) return expansion;
  }
  for (const auto family : {floatingExpansion, hintExpansion, vectorExpansion, maskedExpansion}) {
    if (const Expansion expansion = family(id, call)) return expansion;
  }
  return nullptr;
}

void expandIntrinsics(FunctionJob& job) {
  job.replaceEach(kIntrinsics, [&](Instruction& instruction) -> Value* {
    auto& call = llvm::cast<CallInst>(instruction);
    // Replacing an operand may have turned this call into one that can stay.
    const Expansion expansion = expansionOf(call.getIntrinsicID(), call, job.rules);
    return expansion != nullptr ? expansion(job.builder, call) : &call;
  });
}

}  // namespace ocl2spv::passes::legalize
