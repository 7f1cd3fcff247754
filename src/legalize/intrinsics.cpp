#include "legalize/intrinsics.h"

#include <array>
#include <utility>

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

std::optional<OpenCLLIB::Entrypoints> nativeForm(llvm::Intrinsic::ID id) {
  namespace intrinsic = llvm::Intrinsic;
  using namespace OpenCLLIB;
  // Both fmuladd and mad leave it to the device whether to fuse, where fma would be slow on one that cannot.
  static constexpr auto kForms = std::to_array<std::pair<intrinsic::ID, Entrypoints>>({
      {intrinsic::fmuladd, Mad},       {intrinsic::fabs, Fabs},         {intrinsic::sqrt, Sqrt},
      {intrinsic::sin, Sin},           {intrinsic::cos, Cos},           {intrinsic::tan, Tan},
      {intrinsic::asin, Asin},         {intrinsic::acos, Acos},         {intrinsic::atan, Atan},
      {intrinsic::atan2, Atan2},       {intrinsic::sinh, Sinh},         {intrinsic::cosh, Cosh},
      {intrinsic::tanh, Tanh},         {intrinsic::exp, Exp},           {intrinsic::exp2, Exp2},
      {intrinsic::exp10, Exp10},       {intrinsic::log, Log},           {intrinsic::log2, Log2},
      {intrinsic::log10, Log10},       {intrinsic::pow, Pow},           {intrinsic::floor, Floor},
      {intrinsic::ceil, Ceil},         {intrinsic::trunc, Trunc},       {intrinsic::round, Round},
      {intrinsic::rint, Rint},         {intrinsic::nearbyint, Rint},    {intrinsic::roundeven, Rint},
      {intrinsic::copysign, Copysign}, {intrinsic::fma, Fma},           {intrinsic::minnum, Fmin},
      {intrinsic::maxnum, Fmax},       {intrinsic::smin, SMin},         {intrinsic::smax, SMax},
      {intrinsic::umin, UMin},         {intrinsic::umax, UMax},         {intrinsic::ctlz, Clz},
      {intrinsic::cttz, Ctz},          {intrinsic::ctpop, Popcount},    {intrinsic::sadd_sat, SAdd_sat},
      {intrinsic::uadd_sat, UAdd_sat}, {intrinsic::ssub_sat, SSub_sat}, {intrinsic::usub_sat, USub_sat},
      {intrinsic::powi, Pown},         {intrinsic::ldexp, Ldexp},       {intrinsic::fshl, Rotate},
      {intrinsic::fshr, Rotate},
  });
  const auto* form = std::ranges::find_if(kForms, [&](const auto& row) { return row.first == id; });
  return form != kForms.end() ? std::optional(form->second) : std::nullopt;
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
