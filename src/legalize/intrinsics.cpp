#include "legalize/intrinsics.h"

#include <array>

#include "legalize/rewrites.h"

namespace ocl2spv::legalize {

Expansion expansionOf(llvm::Intrinsic::ID id, const llvm::CallInst& call) {
  // Most calls in real programs are of these three.
  if (id == llvm::Intrinsic::fmuladd || id == llvm::Intrinsic::lifetime_start || id == llvm::Intrinsic::lifetime_end) {
    return nullptr;
  }
  for (const auto family : {integerExpansion, memoryExpansion, floatingExpansion, hintExpansion, vectorExpansion,
                            maskedExpansion, spirvExpansion}) {
    if (const Expansion expansion = family(id, call)) return expansion;
  }
  return nullptr;
}

bool isLoweredLaneByLane(llvm::Intrinsic::ID id) {
  namespace intrinsic = llvm::Intrinsic;
  static constexpr std::array kIds = {
      intrinsic::fabs,      intrinsic::sqrt,     intrinsic::sin,       intrinsic::cos,      intrinsic::tan,
      intrinsic::asin,      intrinsic::acos,     intrinsic::atan,      intrinsic::atan2,    intrinsic::sinh,
      intrinsic::cosh,      intrinsic::tanh,     intrinsic::exp,       intrinsic::exp2,     intrinsic::exp10,
      intrinsic::log,       intrinsic::log2,     intrinsic::log10,     intrinsic::pow,      intrinsic::powi,
      intrinsic::ldexp,     intrinsic::floor,    intrinsic::ceil,      intrinsic::trunc,    intrinsic::rint,
      intrinsic::nearbyint, intrinsic::round,    intrinsic::roundeven, intrinsic::copysign, intrinsic::fma,
      intrinsic::fmuladd,   intrinsic::minnum,   intrinsic::maxnum,    intrinsic::smin,     intrinsic::smax,
      intrinsic::umin,      intrinsic::umax,     intrinsic::ctlz,      intrinsic::cttz,     intrinsic::ctpop,
      intrinsic::sadd_sat,  intrinsic::uadd_sat, intrinsic::ssub_sat,  intrinsic::usub_sat, intrinsic::fshl,
      intrinsic::fshr};
  return llvm::is_contained(kIds, id);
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
