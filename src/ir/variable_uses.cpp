#include "ir/variable_uses.h"

#include <llvm/IR/InstIterator.h>

#include "ir/address_spaces.h"
#include "ir/constants.h"

namespace ocl2spv::ir {

llvm::SmallVector<GlobalVariable*> localVariables(llvm::Module& module) {
  llvm::SmallVector<GlobalVariable*> variables;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kLocalSpace && variable.hasInitializer()) variables.push_back(&variable);
  }
  return variables;
}

VariableUses::VariableUses(llvm::ArrayRef<GlobalVariable*> variables) : variables_(variables.begin(), variables.end()) {
  llvm::SmallVector<Constant*> pending(variables);
  for (const GlobalVariable* variable : variables) variable->removeDeadConstantUsers();
  while (!pending.empty()) {
    Constant* holder = pending.pop_back_val();
    for (llvm::User* user : holder->users()) {
      if (auto* instruction = llvm::dyn_cast<Instruction>(user)) {
        functions_.insert(instruction->getFunction());
        if (llvm::isa<llvm::ConstantAggregate>(holder)) aggregators_.insert(instruction->getFunction());
      } else if (auto* table = llvm::dyn_cast<GlobalVariable>(user)) {
        tables_.insert(table);
      } else if (!llvm::isa<llvm::GlobalValue>(user) && holders_.insert(llvm::cast<Constant>(user)).second) {
        pending.push_back(llvm::cast<Constant>(user));
      }
    }
  }
}

void VariableUses::computeHolders(Function& function) const {
  computeConstants(function, [&](const Constant* constant) { return holders_.contains(constant); });
}

Usage VariableUses::trace(Function& function) const {
  computeHolders(function);
  Uses roots;
  for (Instruction& instruction : llvm::instructions(function)) {
    for (Use& operand : instruction.operands()) {
      if (isVariable(operand)) roots.push_back(&operand);
    }
  }
  Usage usage{followUses(roots, kWithinSpace), roots};
  usage.mixes = llvm::any_of(usage.inlets(),
                             [&](const Use* inlet) { return !isVariable(*inlet) && !usage.values.contains(*inlet); });
  return usage;
}

}  // namespace ocl2spv::ir
