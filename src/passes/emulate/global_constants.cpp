#include "passes/emulate/passes.h"

#include <string>

#include "ir/moved_addresses.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::emulate {
namespace {

bool isGlobalConstant(const GlobalVariable& variable) {
  return variable.isConstant() && variable.getAddressSpace() == kGlobalSpace &&
         !builtins::isVariableSymbol(variable.getName());
}

GlobalVariable* replaceInConstantSpace(GlobalVariable& old) {
  old.removeDeadConstantUsers();
  if (!llvm::all_of(old.users(), llvm::IsaPred<Instruction>)) {
    throw Refusal(Code::UnsupportedConstruct, "its address is in an initialiser");
  }
  GlobalVariable* variable = copyInto(kConstantSpace, old);
  variable->takeName(&old);
  for (Use& use : llvm::make_early_inc_range(old.uses())) use.set(variable);
  old.eraseFromParent();
  return variable;
}

std::string namesOf(llvm::ArrayRef<GlobalVariable*> variables) {
  constexpr std::size_t kMostNames = 4;
  std::string names;
  for (const Constant* variable : variables.take_front(kMostNames)) {
    names += (names.empty() ? "" : " or ") + variable->getName().str();
  }
  return variables.size() > kMostNames ? names + " or another" : names;
}

void followConstants(Job& job, llvm::ArrayRef<Value*> moved) try {
  followMovedAddresses(moved, job.isLibrary);
} catch (const Refusal&) {
  if (job.rules.allowsCapability(spv::Capability::GenericPointer)) throw;
  // Our own generic pointers can point into constant memory too, but cannot be cast back to global ones.
  followMovedAddresses(moved, job.isLibrary, /*keepsGenericCasts=*/true);
}

}  // namespace

void moveGlobalConstants(Job& job) {
  llvm::SmallVector<GlobalVariable*> constants;
  for (GlobalVariable& variable : job.module.globals()) {
    if (isGlobalConstant(variable)) constants.push_back(&variable);
  }
  if (constants.empty()) return;
  const std::string names = namesOf(constants);
  const VariableUses uses(constants);
  for (Function* function : uses.functions()) uses.computeHolders(*function);
  try {
    llvm::SmallVector<Value*> moved;
    for (GlobalVariable* old : constants) moved.push_back(replaceInConstantSpace(*old));
    followConstants(job, moved);
  } catch (const Refusal& refusal) {
    throw Refusal(Code::TargetLacksFeature,
                  "the target lacks __opencl_c_program_scope_global_variables, and the constant " + names +
                      " cannot move from global to constant memory: " + refusal.what());
  }
}

}  // namespace ocl2spv::passes::emulate
