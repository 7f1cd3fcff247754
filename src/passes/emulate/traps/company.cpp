#include "passes/emulate/traps/company.h"

namespace ocl2spv::passes::emulate::traps {
namespace {

bool readsShared(const Instruction& instruction) {
  return (instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty();
}

/// A call through a pointer may lead to any of them.
bool leadsTo(const Instruction& instruction, const Functions& functions) {
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  if (call == nullptr || functions.empty()) return false;
  return call->isIndirectCall() || functions.contains(call->getCalledFunction());
}

}  // namespace

Company::Company(llvm::Module& module) {
  counting_ = withCallers(functionsWhere(
      module, [](const Function& one) { return one.isDeclaration() && builtins::isNonUniform(one.getName()); }));
  polling_ = withCallers(functionsWhere(module, [](const Function& one) {
    return one.isDeclaration() ? builtins::isAtomic(one.getName()) : llvm::any_of(llvm::instructions(one), readsShared);
  }));
}

bool Company::isCounted(const Instruction& instruction) const { return leadsTo(instruction, counting_); }

bool Company::mayPoll(const Instruction& instruction, bool isInLoop) const {
  if (!leadsTo(instruction, polling_)) return isInLoop && readsShared(instruction);
  const Function* callee = calleeOf(&instruction);
  return callee == nullptr || !callee->isDeclaration() || (isInLoop && !instruction.use_empty());
}

}  // namespace ocl2spv::passes::emulate::traps
