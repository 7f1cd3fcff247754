#include "legalize/intrinsics.h"

#include "legalize/rewrites.h"

namespace ocl2spv::legalize {

Expansion expansionOf(llvm::Intrinsic::ID id, const llvm::CallInst& call) {
  // Most calls in real programs are of these three.
  if (id == llvm::Intrinsic::fmuladd || id == llvm::Intrinsic::lifetime_start || id == llvm::Intrinsic::lifetime_end) {
    return nullptr;
  }
  for (const auto family : {memoryExpansion}) {
    if (const Expansion expansion = family(id, call)) return expansion;
  }
  return nullptr;
}

void expandIntrinsics(Job& job) {
  job.replaceEach(kIntrinsics, [&](llvm::Instruction& instruction) -> llvm::Value* {
    auto& call = llvm::cast<llvm::CallInst>(instruction);
    // Replacing an operand may have turned this call into one that can stay.
    const Expansion expansion = expansionOf(call.getIntrinsicID(), call);
    return expansion != nullptr ? expansion(job.builder, call) : &call;
  });
}

}  // namespace ocl2spv::legalize
