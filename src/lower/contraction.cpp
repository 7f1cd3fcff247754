#include "lower/contraction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/PatternMatch.h>

#include <array>

#include "ir/builtin_calls.h"

namespace ocl2spv::lower {
namespace {

using namespace OpenCLLIB;
using enum spv::Op;

/// The instructions that, for some other arguments, give back an argument unchanged but for its sign. Or they may.
constexpr std::array kHandingOn{
    Bitselect,   Copysign,  Cross,       Degrees, Distance,      Fabs,        Fast_distance, FClamp,    Fdim,  Fmax,
    FMax_common, Fmin,      FMin_common, Fmod,    Fract,         Frexp,       Half_divide,   Half_powr, Ldexp, Lgamma_r,
    Maxmag,      Minmag,    Mix,         Modf,    Native_divide, Native_powr, Nextafter,     Pow,       Pown,  Powr,
    Radians,     Remainder, Remquo,      Rootn,   Select,        Shuffle,     Shuffle2};

bool writesAnyOf(const llvm::CallInst& call, std::initializer_list<spv::Op> opcodes) {
  const llvm::Function& callee = *call.getCalledFunction();
  return !callee.isIntrinsic() && builtins::writesAnyOf(callee.getName(), opcodes);
}

bool isUnit(const llvm::Value* value) {
  const llvm::APFloat* number = nullptr;
  return llvm::PatternMatch::match(value, llvm::PatternMatch::m_APFloat(number)) && abs(*number).isExactlyValue(1.0);
}

/// Reductions and atomics add too, and a multiply-add with the factor one is a plain sum.
bool adds(const llvm::CallInst& call, std::optional<Entrypoints> extended) {
  if (extended == Fma || extended == Mad)
    return call.arg_size() == 3 && (isUnit(call.getOperand(0)) || isUnit(call.getOperand(1)));
  return extended ? extended == Fdim
                  : writesAnyOf(call, {OpFAdd, OpFSub, OpGroupFAdd, OpGroupNonUniformFAdd, OpAtomicFAddEXT});
}

bool multiplies(const llvm::CallInst& call) {
  if (writesAnyOf(call, {OpDot})) return call.arg_size() == 2 && !call.getOperand(0)->getType()->isVectorTy();
  return writesAnyOf(call, {OpFMul, OpVectorTimesScalar});
}

bool isSum(const llvm::Instruction& user) {
  return user.getOpcode() == llvm::Instruction::FAdd || user.getOpcode() == llvm::Instruction::FSub;
}

bool mayFuse(const llvm::Instruction& operation) {
  return llvm::isa<llvm::FPMathOperator>(operation) && operation.hasAllowContract();
}

// Whether the user computes something new from its operand, and does not hand it on.
bool consumes(const llvm::Instruction& user) {
  if (llvm::isa<llvm::BinaryOperator>(user)) return llvm::none_of(user.operand_values(), isUnit);
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&user);
  if (call == nullptr) return llvm::isa<llvm::FCmpInst, llvm::FPToSIInst, llvm::FPToUIInst>(user);
  const llvm::Function* callee = call->getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration()) return false;
  if (call->getType()->isIntOrIntVectorTy()) return !writesAnyOf(*call, {OpBitcast, OpAtomicCompareExchange});
  const std::optional<Entrypoints> extended = ir::extendedOf(*callee);
  if (!extended) return writesAnyOf(*call, {OpImageWrite});
  return !llvm::is_contained(kHandingOn, *extended) && !adds(*call, extended);
}

}  // namespace

void Contraction::noteProduct(const llvm::Instruction& product) {
  if (has(kForbidden)) return;
  for (const llvm::User* use : product.users()) {
    const auto& user = *llvm::cast<llvm::Instruction>(use);
    if (isSum(user)) {
      if (!mayFuse(product) || !mayFuse(user)) forbid();
    } else if (!consumes(user)) {
      facts_ |= mayFuse(product) ? kLooseProduct : kLooseProduct | kLooseStrictProduct;
    }
  }
}

void Contraction::noteSum(const llvm::Instruction& sum) { facts_ |= mayFuse(sum) ? kSum : kSum | kStrictSum; }

void Contraction::noteBuiltin(const llvm::CallInst& call) {
  if (!call.getType()->isFPOrFPVectorTy() || isForbidden()) return;
  const std::optional<Entrypoints> extended = ir::extendedOf(*call.getCalledFunction());
  if (!extended && multiplies(call)) noteProduct(call);
  if (adds(call, extended)) noteSum(call);
}

}  // namespace ocl2spv::lower
