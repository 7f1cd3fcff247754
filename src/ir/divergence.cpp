// Divergence spreads from its sources to their users, through calls without regard to the caller. A branch on such a
// value makes the blocks up to its post-dominator partial, and the phis where its sides meet divergent. If it can
// repeat before that, work-items leave its loop at different times, and so with different values. A load from a uniform
// address is uniform, since anything else would be a data race.
#include "ir/divergence.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

#include <variant>
#include <vector>

#include "builtins/registry/table.h"
#include "ir/address_spaces.h"
#include "ir/builtin_calls.h"
#include "ir/flow.h"

namespace ocl2spv::ir {
namespace {

/// Regions nest, so their sum can be quadratic. Past this, all of the function counts as divergent.
constexpr std::ptrdiff_t kStepsPerBlock = 256;

}  // namespace

Divergence::Divergence(llvm::Module& module, bool isLibrary, builtins::Group group, const Functions* scope)
    : group_(group), scope_(scope) {
  for (GlobalVariable& variable : module.globals()) {
    const bool isBuiltIn = variable.getName().starts_with(mangle::kSpirvPrefix);
    if (isBuiltIn ? !isUniformBuiltin(variable) : variable.getAddressSpace() == kPrivateSpace) mark(&variable);
  }
  for (Function& function : module) {
    if (scope == nullptr || function.isDeclaration() || scope->contains(&function)) seed(function, isLibrary);
  }
  while (!pending_.empty() || !pendingCallees_.empty()) {
    if (!pending_.empty()) {
      for (const Use& use : pending_.pop_back_val()->uses()) follow(use);
    } else {
      for (const BasicBlock& block : *pendingCallees_.pop_back_val()) markCallees(block);
    }
  }
}

void Divergence::seed(Function& function, bool isLibrary) {
  if (function.isDeclaration() ? !isUniformBuiltin(function) : isLibrary && function.isInterposable())
    markResult(function);
  const bool isEntered = isKernel(function);
  const bool hasUnseenCallers =
      function.hasFnAttribute(kPointedTo) || (isLibrary && !isEntered && !function.hasLocalLinkage());
  if (hasUnseenCallers) markCalledByPart(function);
  for (Argument& argument : function.args()) {
    // Each work-item has its own copy of what is passed by value.
    if (hasUnseenCallers || (argument.hasByValAttr() && !(isEntered && argument.onlyReadsMemory()))) mark(&argument);
  }
  for (Instruction& instruction : llvm::instructions(function)) {
    const auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
    const auto* call = llvm::dyn_cast<CallInst>(&instruction);
    if (variable != nullptr && isPlainVariable(*variable)) {
      variables_.insert(variable);
    } else if (variable != nullptr || instruction.isAtomic() || instruction.isVolatile() ||
               llvm::isa<llvm::FreezeInst>(instruction) || (call != nullptr && call->getCalledFunction() == nullptr)) {
      mark(&instruction);
    }
  }
}

bool Divergence::isUniformBuiltin(const llvm::GlobalObject& declaration) const {
  const auto* function = llvm::dyn_cast<Function>(&declaration);
  if (function != nullptr && function->isIntrinsic())
    return function->doesNotAccessMemory() && !function->isTargetIntrinsic() && !function->isConvergent();
  const std::vector<builtins::Writes> writes = builtins::writesOf(mangle::parse(declaration.getName()));
  if (writes.empty()) return false;
  const auto* variable = std::get_if<builtins::BuiltInVariable>(writes.data());
  if (variable == nullptr)
    return std::holds_alternative<builtins::Extended>(writes[0]) ||
           std::holds_alternative<builtins::Conversion>(writes[0]);
  using enum spv::BuiltIn;
  if (variable->builtIn == SubgroupId || variable->builtIn == SubgroupSize) return group_ == builtins::Group::Sub;
  return llvm::is_contained({WorkgroupId, NumWorkgroups, WorkgroupSize, EnqueuedWorkgroupSize, GlobalSize, GlobalOffset,
                             WorkDim, NumSubgroups, NumEnqueuedSubgroups, SubgroupMaxSize},
                            variable->builtIn);
}

void Divergence::mark(Value* value) {
  auto* instruction = llvm::dyn_cast<Instruction>(value);
  if (scope_ != nullptr && instruction != nullptr && !scope_->contains(instruction->getFunction())) return;
  if (divergent_.insert(value).second) pending_.push_back(value);
}

void Divergence::follow(const Use& use) {
  auto* user = llvm::dyn_cast<Instruction>(use.getUser());
  if (user == nullptr) return mark(use.getUser());
  if (llvm::isa<StoreInst>(user)) {
    if (variables_.contains(user->getOperand(1))) mark(user->getOperand(1));
  } else if (llvm::isa<llvm::ReturnInst>(user)) {
    markResult(*user->getFunction());
  } else if (user->isTerminator()) {
    split(*user->getParent());
  } else if (Function* callee = definedCallee(user); callee && use.getOperandNo() < callee->arg_size()) {
    mark(callee->getArg(use.getOperandNo()));
  } else {
    mark(user);
  }
}

void Divergence::markResult(Function& function) {
  if (!divergentResults_.insert(&function).second) return;
  for (CallInst* call : directCalls(function)) mark(call);
}

void Divergence::split(BasicBlock& fork) {
  Flow& flow = flowOf(*fork.getParent());
  if (flow.isGivenUp) return;
  const auto* after = flow.postDominators[&fork]->getIDom();
  BasicBlock* join = after != nullptr ? after->getBlock() : nullptr;
  llvm::SmallSetVector<BasicBlock*, 16> region;
  const auto enterSuccessors = [&](BasicBlock* block) {
    for (BasicBlock* next : llvm::successors(block)) {
      if (next != join) region.insert(next);
      --flow.stepsLeft;
    }
  };
  enterSuccessors(&fork);
  for (std::size_t i = 0; i < region.size();) enterSuccessors(region[i++]);
  if (flow.stepsLeft < 0) {
    flow.isGivenUp = true;
    for (BasicBlock& block : *fork.getParent()) markPartial(block, true);
    return;
  }

  const bool repeats = region.contains(&fork);
  for (BasicBlock* block : region) {
    markPartial(*block, repeats);
    if (repeats || block->phis().empty()) continue;
    const auto leadsAloneTo = [&](BasicBlock* side) { return flow.dominators.dominates({&fork, side}, block); };
    constexpr unsigned kMostSides = 8;
    if (llvm::succ_size(&fork) > kMostSides || llvm::none_of(llvm::successors(&fork), leadsAloneTo)) markPhis(*block);
  }
  if (join != nullptr) markPhis(*join);
}

void Divergence::markPartial(BasicBlock& block, bool isLeftAtDifferentTimes) {
  if (isLeftAtDifferentTimes && staggered_.insert(&block).second) {
    markPhis(block);
    for (Instruction& instruction : block) {
      const bool readsMemory = llvm::isa<LoadInst>(instruction) && !variables_.contains(instruction.getOperand(0));
      if (readsMemory || definedCallee(&instruction) != nullptr) mark(&instruction);
    }
  }
  if (!partial_.insert(&block).second) return;
  markCallees(block);
  if (llvm::isa<llvm::ReturnInst>(block.back())) markResult(*block.getParent());
  for (Instruction& instruction : block) {
    auto* store = llvm::dyn_cast<StoreInst>(&instruction);
    if (store == nullptr || !variables_.contains(store->getPointerOperand())) continue;
    auto* variable = llvm::cast<AllocaInst>(store->getPointerOperand());
    if (isUniform(variable) && !isAssignedOnce(*variable, *store)) mark(variable);
  }
}

void Divergence::markPhis(BasicBlock& block) {
  if (block.phis().empty() || !joins_.insert(&block).second) return;
  for (PHINode& phi : block.phis()) mark(&phi);
}

/// Then the variable is only another name for the value.
bool Divergence::isAssignedOnce(const AllocaInst& variable, const StoreInst& store) {
  const llvm::DominatorTree& dominators = flows_[store.getFunction()]->dominators;
  return llvm::all_of(variable.users(), [&](const llvm::User* user) {
    const auto* access = llvm::cast<Instruction>(user);
    return access == &store || access->isLifetimeStartOrEnd() ||
           (llvm::isa<LoadInst>(access) && dominators.dominates(&store, access));
  });
}

void Divergence::markCallees(const BasicBlock& block) {
  for (const Instruction& instruction : block) {
    if (Function* callee = definedCallee(&instruction)) markCalledByPart(*callee);
  }
}

/// A driver may merge the calls on two sides of a branch, so work-items can come together with the arguments of both.
void Divergence::markCalledByPart(Function& function) {
  if (!calledByPart_.insert(&function).second) return;
  pendingCallees_.push_back(&function);
  for (Argument& argument : function.args()) {
    if (!llvm::all_equal(llvm::map_range(argumentsFor(argument), std::mem_fn(&Use::get)))) mark(&argument);
  }
}

Divergence::Flow& Divergence::flowOf(Function& function) {
  std::unique_ptr<Flow>& flow = flows_[&function];
  if (flow == nullptr) {
    flow = std::make_unique<Flow>();
    flow->dominators.recalculate(function);
    flow->postDominators.recalculate(function);
    flow->stepsLeft = kStepsPerBlock * static_cast<std::ptrdiff_t>(function.size());
  }
  return *flow;
}

}  // namespace ocl2spv::ir
