// A SPIR-V variable exists once for each call of its function, where an alloca gives fresh memory each time it runs.
// The two are the same if no address of one turn of a loop is still in use in the next.
#include "passes/legalize/passes.h"

#include <llvm/ADT/SCCIterator.h>

namespace ocl2spv::passes::legalize {
namespace {

/// Beyond so many steps for one alloca, the answer is the careful one.
constexpr std::size_t kMostSteps = 4096;

/// Without a phi or memory to carry it, a use sees only the address that the alloca gave last.
bool staysInItsTurn(AllocaInst& variable) {
  llvm::SmallSetVector<Value*, 4> starts;
  starts.insert(&variable);
  const auto forgets = [&](const Use* use) {
    auto* call = llvm::dyn_cast<CallInst>(use->getUser());
    if (call == nullptr || !call->isArgOperand(use)) return isLoadOrStore(*use);
    const unsigned place = use->getOperandNo();
    if (call->doesNotCapture(place) || call->isByValArgument(place)) return true;
    const Function* callee = call->getCalledFunction();
    if (callee == nullptr || callee->isVarArg() || (place != 0 && writes(callee, spv::Op::OpStore))) return false;
    if (!callee->isDeclaration()) starts.insert(callee->getArg(place));
    if (call->getType()->isPointerTy()) starts.insert(call);
    return !callee->isDeclaration() || isBuiltin(*callee);
  };
  for (std::size_t i = 0, steps = 0; i < starts.size(); ++i) {
    const Trail trail = followOnward(starts[i], kWithinFunction, kMostSteps);
    steps += trail.values.size();
    if (steps > kMostSteps || llvm::any_of(trail.values, llvm::IsaPred<PHINode>) || !llvm::all_of(trail.ends, forgets))
      return false;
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
  if (!writes(calleeOf(count), spv::Op::OpSpecConstant) || call->arg_size() != 2 ||
      !llvm::isa<ConstantInt>(call->getArgOperand(0)) || call->getType()->isIntegerTy(1)) {
    return nullptr;
  }
  const auto* usual = llvm::dyn_cast<ConstantInt>(call->getArgOperand(1));
  return usual != nullptr && usual->getValue().isStrictlyPositive() ? call : nullptr;
}

void place(Function& function, llvm::ArrayRef<AllocaInst*> variables) {
  llvm::SmallPtrSet<const BasicBlock*, 16> inCycles;
  for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component) {
    if (component.hasCycle()) inCycles.insert_range(*component);
  }
  for (AllocaInst* variable : variables) {
    CallInst* count = specializedCount(*variable);
    const bool repeats = inCycles.contains(variable->getParent());
    const bool isFixed = count != nullptr || llvm::isa<ConstantInt>(variable->getArraySize());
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

void placeLateAllocas(Job& job) {
  for (Function& function : job.module) {
    llvm::SmallVector<AllocaInst*> late;
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
      if (variable != nullptr && !variable->isStaticAlloca()) late.push_back(variable);
    }
    if (!late.empty()) place(function, late);
  }
}

}  // namespace ocl2spv::passes::legalize
