#include "ir/variable_uses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "ir/address_spaces.h"
#include "ir/constants.h"

namespace ocl2spv::ir {

using llvm::Instruction;
using llvm::Use;

llvm::SmallVector<llvm::GlobalVariable*> localVariables(llvm::Module& module) {
  llvm::SmallVector<llvm::GlobalVariable*> variables;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kLocalSpace && variable.hasInitializer()) variables.push_back(&variable);
  }
  return variables;
}

VariableUses::VariableUses(llvm::ArrayRef<llvm::GlobalVariable*> variables)
    : variables_(variables.begin(), variables.end()) {
  llvm::SmallVector<llvm::Constant*> pending(variables);
  for (const llvm::GlobalVariable* variable : variables) variable->removeDeadConstantUsers();
  while (!pending.empty()) {
    llvm::Constant* holder = pending.pop_back_val();
    for (llvm::User* user : holder->users()) {
      if (auto* instruction = llvm::dyn_cast<Instruction>(user)) {
        functions_.insert(instruction->getFunction());
        if (llvm::isa<llvm::ConstantAggregate>(holder)) aggregators_.insert(instruction->getFunction());
      } else if (auto* table = llvm::dyn_cast<llvm::GlobalVariable>(user)) {
        tables_.insert(table);
      } else if (!llvm::isa<llvm::GlobalValue>(user) && holders_.insert(llvm::cast<llvm::Constant>(user)).second) {
        pending.push_back(llvm::cast<llvm::Constant>(user));
      }
    }
  }
}

void VariableUses::computeHolders(llvm::Function& function) const {
  computeConstants(function, [&](const llvm::Constant* constant) { return holders_.contains(constant); });
}

Usage VariableUses::trace(llvm::Function& function) const {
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
