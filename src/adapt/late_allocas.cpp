// A SPIR-V variable exists once for each call of its function, where an alloca gives fresh memory each time it runs.
// The two are the same if no address of one turn of a loop is still in use in the next.
#include "adapt/late_allocas.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "builtins/registry/registry.h"
#include "support/function_marks.h"

namespace ocl2spv::adapt {
namespace {

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

/// Beyond so many steps for one alloca, the answer is the careful one.
constexpr std::size_t kMostSteps = 4096;

bool isBuiltin(const llvm::Function& function) {
  return function.isIntrinsic() || builtins::namesBuiltin(mangle::parse(function.getName()));
}

/// A builtin such as __spirv_Store takes the place first, and may take a pointer as the value.
bool mayStoreAddress(const CallInst& builtin, const llvm::Use& address) {
  return address.getOperandNo() != 0 && builtin.getArgOperand(0)->getType()->isPointerTy() &&
         builtin.getCalledOperand()->getName().contains("__spirv_");
}

/// Without a phi or memory to carry it, a use sees only the address that the alloca gave last.
bool staysInItsTurn(const AllocaInst& variable) {
  llvm::SmallSetVector<const Value*, 8> addresses;
  addresses.insert(&variable);
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    if (i == kMostSteps) return false;
    for (const llvm::Use& use : addresses[i]->uses()) {
      const llvm::User* user = use.getUser();
      const auto* call = llvm::dyn_cast<CallInst>(user);
      if (call == nullptr) {
        if (llvm::isa<llvm::LoadInst>(user) || (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 1)) continue;
        if (!llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::BitCastInst, llvm::SelectInst>(user))
          return false;
        addresses.insert(user);
        continue;
      }
      if (!call->isArgOperand(&use)) return false;
      if (call->doesNotCapture(use.getOperandNo()) || call->isByValArgument(use.getOperandNo())) continue;
      const llvm::Function* callee = call->getCalledFunction();
      if (callee == nullptr || callee->isVarArg() || (callee->isDeclaration() && !isBuiltin(*callee))) return false;
      if (callee->isDeclaration() && mayStoreAddress(*call, use)) return false;
      if (!callee->isDeclaration()) addresses.insert(callee->getArg(use.getOperandNo()));
      if (call->getType()->isPointerTy()) addresses.insert(call);
    }
  }
  return true;
}

/// Whether each way from the alloca back to it ends its life, or restores the stack to what it was before.
bool endsInItsTurn(const AllocaInst& variable) {
  llvm::SmallDenseMap<const BasicBlock*, const llvm::LifetimeIntrinsic*> lastMarkers;
  for (const llvm::User* user : variable.users()) {
    const auto* marker = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user);
    if (marker == nullptr) continue;
    const llvm::LifetimeIntrinsic*& last = lastMarkers[marker->getParent()];
    if (last == nullptr || last->comesBefore(marker)) last = marker;
  }
  // A life may start again after it has ended.
  llvm::SmallVector<const BasicBlock*> pending{variable.getParent()};
  llvm::SmallPtrSet<const BasicBlock*, 8> closed;
  for (const auto& [block, marker] : lastMarkers) {
    if (marker->getIntrinsicID() == llvm::Intrinsic::lifetime_end) {
      closed.insert(block);
    } else {
      pending.push_back(block);
    }
  }
  std::size_t steps = 0;
  for (const Instruction* before = variable.getPrevNode(); before != nullptr && ++steps < kMostSteps;
       before = before->getPrevNode()) {
    const auto* save = llvm::dyn_cast<llvm::IntrinsicInst>(before);
    if (save == nullptr || save->getIntrinsicID() != llvm::Intrinsic::stacksave) continue;
    for (const llvm::User* user : save->users()) {
      const auto* restore = llvm::dyn_cast<llvm::IntrinsicInst>(user);
      if (restore == nullptr || restore->getIntrinsicID() != llvm::Intrinsic::stackrestore) continue;
      if (restore->getParent() != variable.getParent() || variable.comesBefore(restore))
        closed.insert(restore->getParent());
    }
  }
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    if (!closed.insert(block).second) continue;
    if (++steps > kMostSteps || llvm::is_contained(llvm::successors(block), variable.getParent())) return false;
    llvm::append_range(pending, llvm::successors(block));
  }
  return true;
}

/// The call that gives the number of elements, if that is a specialisation constant. An array needs one at least.
CallInst* specializedCount(AllocaInst& variable) {
  Value* count = variable.getArraySize();
  if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(count)) count = llvm::cast<Instruction>(count)->getOperand(0);
  auto* call = llvm::dyn_cast<CallInst>(count);
  if (call == nullptr || call->getCalledFunction() == nullptr || !call->getCalledFunction()->isDeclaration() ||
      mangle::parse(call->getCalledFunction()->getName()).name != "__spirv_SpecConstant" || call->arg_size() != 2 ||
      !llvm::isa<llvm::ConstantInt>(call->getArgOperand(0)) || call->getType()->isIntegerTy(1)) {
    return nullptr;
  }
  const auto* usual = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(1));
  return usual != nullptr && usual->getValue().isStrictlyPositive() ? call : nullptr;
}

void place(llvm::Function& function, llvm::ArrayRef<AllocaInst*> variables) {
  llvm::SmallPtrSet<const BasicBlock*, 16> inCycles;
  for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component) {
    if (component.hasCycle()) inCycles.insert_range(*component);
  }
  for (AllocaInst* variable : variables) {
    CallInst* count = specializedCount(*variable);
    const bool repeats = inCycles.contains(variable->getParent());
    const bool isFixed = count != nullptr || llvm::isa<llvm::ConstantInt>(variable->getArraySize());
    if (!isFixed || (repeats && !staysInItsTurn(*variable) && !endsInItsTurn(*variable))) {
      function.addFnAttr(kGrowsStack);
      continue;
    }
    if (repeats || count != nullptr) variable->moveBefore(function.front(), function.front().begin());
    if (count == nullptr) continue;
    Instruction* copy = count->clone();
    copy->insertBefore(variable->getIterator());
    variable->setOperand(0, copy);
  }
}

}  // namespace

void placeLateAllocas(const Job& job) {
  if (!job.sights.lateAllocas) return;
  for (llvm::Function& function : job.module) {
    llvm::SmallVector<AllocaInst*> late;
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
      if (variable != nullptr && !variable->isStaticAlloca()) late.push_back(variable);
    }
    if (!late.empty()) place(function, late);
  }
}

}  // namespace ocl2spv::adapt
