#include "lower/contraction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/PatternMatch.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "mangle/signature.h"

namespace ocl2spv::lower {
namespace {

/// The functions that give back no argument unchanged but for its sign, whatever their other arguments are.
constexpr auto kConsumers = std::to_array<std::string_view>(
    {"acos",  "acosh",  "acospi", "asin",       "asinh",     "asinpi",   "atan",   "atan2",     "atan2pi",
     "atanh", "atanpi", "cbrt",   "ceil",       "cos",       "cosh",     "cospi",  "erf",       "erfc",
     "exp",   "exp10",  "exp2",   "expm1",      "floor",     "hypot",    "length", "lgamma",    "log",
     "log10", "log1p",  "log2",   "logb",       "recip",     "rint",     "round",  "roundeven", "rsqrt",
     "sign",  "sin",    "sincos", "sinh",       "sinpi",     "sqrt",     "step",   "tan",       "tanh",
     "tanpi", "tgamma", "trunc",  "smoothstep", "nearbyint", "normalize"});

/// "sin" for sin, native_sin, __spirv_ocl_sin and llvm.sin.f32.
llvm::StringRef plainName(const llvm::Function& builtin) {
  llvm::StringRef name = builtin.getName();
  if (name.consume_front("llvm.")) return name.split('.').first;
  if (const std::string_view leading = mangle::leadingName(name); !leading.empty()) name = leading;
  for (const llvm::StringRef prefix : {"__spirv_", "ocl_", "native_", "half_", "fast_"}) name.consume_front(prefix);
  return name.split("_R").first;
}

bool isUnit(const llvm::Value* value) {
  const llvm::APFloat* number = nullptr;
  return llvm::PatternMatch::match(value, llvm::PatternMatch::m_APFloat(number)) && abs(*number).isExactlyValue(1.0);
}

bool isMultiplyAdd(llvm::StringRef name) { return name == "fma" || name == "fmuladd" || name == "mad"; }

/// Reductions and atomics add too, and a multiply-add with the factor one is a plain sum.
bool adds(const llvm::CallInst& call, llvm::StringRef name) {
  if (isMultiplyAdd(name)) return call.arg_size() == 3 && (isUnit(call.getOperand(0)) || isUnit(call.getOperand(1)));
  return name.contains("_add") || name.contains("FAdd") || name.contains("fetch_sub") || name == "FSub" ||
         name == "fdim";
}

bool multiplies(const llvm::CallInst& call, llvm::StringRef name) {
  if (name == "dot" || name == "Dot") return call.arg_size() == 2 && !call.getOperand(0)->getType()->isVectorTy();
  return name == "FMul" || name == "VectorTimesScalar";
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
  const llvm::StringRef name = plainName(*callee);
  if (call->getType()->isIntOrIntVectorTy()) return name != "Bitcast" && !name.starts_with("atomic_");
  if (isMultiplyAdd(name)) return !adds(*call, name);
  return name.starts_with("write_image") || llvm::is_contained(kConsumers, std::string_view(name));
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
  const llvm::StringRef name = plainName(*call.getCalledFunction());
  if (multiplies(call, name)) noteProduct(call);
  if (adds(call, name)) noteSum(call);
}

}  // namespace ocl2spv::lower
