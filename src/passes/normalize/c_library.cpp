#include "passes/normalize/passes.h"

#include "passes/normalize/c_library/definitions.h"

namespace ocl2spv::passes::normalize {

namespace {

/// Null if the name and the type are not known.
Function* defineOther(Builder& builder, Function& function, llvm::FunctionType* type) {
  Function* other = Function::Create(type, Function::ExternalLinkage, "", function.getParent());
  other->setCallingConv(function.getCallingConv());
  other->takeName(&function);
  const bool isDefined = libc::defineBytes(builder, *other);
  function.takeName(other);
  if (isDefined) return other;
  other->eraseFromParent();
  return nullptr;
}

}  // namespace

void defineCLibrary(Job& job) {
  if (job.isLibrary) return;  // Another module may define them.
  for (Function& function : job.module) {
    const llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || function.isIntrinsic() || function.isVarArg() || name.starts_with("_Z")) continue;
    const auto claims = [&](const CustomBuiltin& custom) { return custom.name == name; };
    if (llvm::any_of(job.options.customBuiltins, claims)) continue;
    // Clang declares such a function once, with the address spaces of its first call.
    llvm::SmallDenseMap<llvm::FunctionType*, Function*> others;
    for (Use& use : llvm::make_early_inc_range(function.uses())) {
      auto* call = llvm::dyn_cast<CallInst>(use.getUser());
      if (!isCallee(use) || call->getFunctionType() == function.getFunctionType()) continue;
      const auto [other, isNew] = others.try_emplace(call->getFunctionType());
      if (isNew) other->second = defineOther(job.builder, function, call->getFunctionType());
      if (other->second != nullptr) call->setCalledFunction(other->second);
    }
    for (const auto define : {libc::defineMath, libc::defineComplex, libc::defineBytes}) {
      if (define(job.builder, function)) break;
    }
  }
}

}  // namespace ocl2spv::passes::normalize
