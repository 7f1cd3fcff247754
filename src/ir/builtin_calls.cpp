#include "ir/builtin_calls.h"

#include <array>
#include <span>
#include <string>

#include "builtins/registry/registry.h"
#include "builtins/registry/table.h"
#include "ir/calls.h"

namespace ocl2spv::ir {

bool isBuiltin(const Function& function) {
  return function.isIntrinsic() ||
         (function.isDeclaration() && builtins::namesBuiltin(mangle::parse(function.getName())));
}

bool writes(const Function* function, spv::Op opcode) {
  return function != nullptr && function->isDeclaration() && builtins::writesAnyOf(function->getName(), {opcode}) &&
         isBuiltin(*function);
}

llvm::SmallVector<CallInst*> callsThatWrite(llvm::Module& module, spv::Op opcode) {
  llvm::SmallVector<CallInst*> calls;
  for (const Function& function : module) {
    if (writes(&function, opcode)) calls.append(directCalls(function));
  }
  return calls;
}

bool isPrintf(const Function& function) {
  return function.isDeclaration() && function.getReturnType()->isIntegerTy(32) && !function.arg_empty() &&
         builtins::isPrintf(function.getName());
}

builtins::Meeting meetingOf(const Function& function) {
  return function.isDeclaration() ? builtins::meetingOf(function.getName()) : builtins::Meeting();
}

namespace {

std::span<const std::pair<llvm::Intrinsic::ID, OpenCLLIB::Entrypoints>> nativeForms() {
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
  return kForms;
}

}  // namespace

std::optional<OpenCLLIB::Entrypoints> nativeForm(llvm::Intrinsic::ID id) {
  const auto form = std::ranges::find_if(nativeForms(), [&](const auto& row) { return row.first == id; });
  return form != nativeForms().end() ? std::optional(form->second) : std::nullopt;
}

Function* intrinsicLike(Function& builtin) {
  using namespace OpenCLLIB;
  Type* type = builtin.getReturnType();
  if (!builtin.isDeclaration() || !llvm::all_equal(builtin.getFunctionType()->subtypes())) return nullptr;
  const mangle::Signature signature = mangle::parse(builtin.getName());
  const bool isSigned = !signature.parameters.empty() && signature.parameters.front().kind == mangle::Kind::Signed;
  for (const builtins::Writes& writes : builtins::writesOf(signature)) {
    const auto* extended = std::get_if<builtins::Extended>(&writes);
    if (extended == nullptr) continue;
    Entrypoints wanted = extended->instruction;
    if (wanted == FMax_common || wanted == FMin_common) wanted = wanted == FMax_common ? Fmax : Fmin;
    const bool isForOtherSign = isSigned ? llvm::is_contained({UMin, UMax, UAdd_sat, USub_sat}, wanted)
                                         : llvm::is_contained({SMin, SMax, SAdd_sat, SSub_sat}, wanted);
    const auto form = std::ranges::find_if(nativeForms(), [&](const auto& row) { return row.second == wanted; });
    // OpenCL.std lists the instructions on integers last.
    if (form == nativeForms().end() || isForOtherSign || (wanted >= SAbs) != type->isIntOrIntVectorTy()) continue;
    if (wanted == Pown || wanted == Ldexp) continue;
    Function* intrinsic = llvm::Intrinsic::getOrInsertDeclaration(builtin.getParent(), form->first, type);
    if (intrinsic->getFunctionType() == builtin.getFunctionType()) return intrinsic;
  }
  return nullptr;
}

std::optional<OpenCLLIB::Entrypoints> extendedOf(const Function& function) {
  return function.isIntrinsic() ? nativeForm(function.getIntrinsicID()) : builtins::extendedOf(function.getName());
}

Function& declareVariant(llvm::Module& module, llvm::StringRef symbol, llvm::FunctionType* type) {
  const std::string stem = std::string(mangle::withoutVariant(symbol)) + std::string(mangle::kVariantMark);
  for (unsigned number = 0;; ++number) {
    Value* callee = module.getOrInsertFunction(stem + std::to_string(number), type).getCallee();
    auto* function = llvm::dyn_cast<Function>(callee);
    if (function == nullptr || !function->isDeclaration() || function->getFunctionType() != type) continue;
    function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    return *function;
  }
}

void redeclareCallee(CallInst& call) {
  const Function& old = *call.getCalledFunction();
  llvm::SmallVector<Type*> parameters;
  for (unsigned i = 0; i < old.arg_size(); ++i) parameters.push_back(call.getArgOperand(i)->getType());
  auto* type = llvm::FunctionType::get(call.getType(), parameters, old.isVarArg());
  if (type == old.getFunctionType()) return;
  if (old.isIntrinsic()) {
    const llvm::SmallVector<Type*> overloads = versioned::overloadsOf(old.getIntrinsicID(), type);
    call.setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(call.getModule(), old.getIntrinsicID(), overloads));
    return;
  }
  Function& variant = declareVariant(*call.getModule(), old.getName(), type);
  variant.setAttributes(old.getAttributes());
  call.setCalledFunction(&variant);
}

}  // namespace ocl2spv::ir
