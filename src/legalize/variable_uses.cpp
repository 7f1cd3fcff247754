#include "legalize/variable_uses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "legalize/constants.h"

namespace ocl2spv::legalize {
namespace {

using llvm::Instruction;
using llvm::Use;

void redeclare(llvm::MemIntrinsic& call) {
  llvm::SmallVector<llvm::Type*> parameters;
  for (const llvm::Value* argument : call.args()) parameters.push_back(argument->getType());
  llvm::SmallVector<llvm::Type*> overloads = {parameters[0], parameters[2]};
  if (llvm::isa<llvm::MemTransferInst>(call)) overloads.insert(overloads.begin() + 1, parameters[1]);
  call.setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(call.getModule(), call.getIntrinsicID(), overloads));
}

}  // namespace

bool isAccess(const Use& use) {
  const llvm::User* user = use.getUser();
  if (llvm::isa<llvm::StoreInst>(user)) return use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(user)) return use.getOperandNo() == 0;
  return llvm::isa<llvm::LoadInst, llvm::MemIntrinsic>(user);
}

bool derivesPointer(const llvm::User* user) {
  return user->getType()->isPointerTy() &&
         llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::BitCastInst, llvm::FreezeInst>(user);
}

// Each pointer operand of a derived pointer is one of `uses`, unless it comes from somewhere else.
bool Usage::mixes() const {
  std::ptrdiff_t operands = 0;
  for (const Instruction* pointer : derived) {
    operands += llvm::count_if(pointer->operands(), [](const Use& use) { return use->getType()->isPointerTy(); });
  }
  return operands != llvm::count_if(uses, [](const Use* use) { return derivesPointer(use->getUser()); });
}

void Usage::moveTo(unsigned space) const {
  for (Instruction* pointer : derived) pointer->mutateType(llvm::PointerType::get(pointer->getContext(), space));
  for (const Use* use : uses) {
    if (auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(use->getUser())) redeclare(*call);
  }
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
  Usage usage;
  for (Instruction& instruction : llvm::instructions(function)) {
    for (Use& operand : instruction.operands()) {
      if (isVariable(operand)) usage.roots.push_back(&operand);
    }
  }
  usage.uses = usage.roots;
  for (std::size_t i = 0; i < usage.uses.size(); ++i) {
    auto* user = llvm::cast<Instruction>(usage.uses[i]->getUser());
    if (!derivesPointer(user) || !usage.derived.insert(user)) continue;
    for (Use& use : user->uses()) usage.uses.push_back(&use);
  }
  return usage;
}

bool isPointerSlot(const llvm::AllocaInst& variable) {
  llvm::Type* held = variable.getAllocatedType();
  return held->isPointerTy() && llvm::all_of(variable.uses(), [&](const llvm::Use& use) {
           const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
           if (llvm::isa<llvm::StoreInst>(user))
             return use.getOperandNo() == 1 && user->getOperand(0)->getType() == held;
           return user->isLifetimeStartOrEnd() || (llvm::isa<llvm::LoadInst>(user) && user->getType() == held);
         });
}

}  // namespace ocl2spv::legalize
