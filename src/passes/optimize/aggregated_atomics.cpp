// The leader applies what all operands combine to. Each work-item then gets the old value combined with the operands
// of those before it, as if they had taken turns in the order of their ids.
#include "passes/optimize/passes.h"

#include <string>
#include <vector>

#include "ir/divergence.h"
#include "passes/optimize/aggregated_atomics/collectives.h"
#include "passes/optimize/aggregated_atomics/updates.h"

namespace ocl2spv::passes::optimize {
namespace {

/// An atomicrmw has no flags, so there the function's permissions count.
bool mayRegroup(const Instruction& atomic) {
  if (llvm::isa<llvm::FPMathOperator>(atomic)) return atomic.hasAllowReassoc() && atomic.hasNoSignedZeros();
  return atomic.getFunction()->getFnAttribute("unsafe-fp-math").getValueAsString() == "true";
}

/// A whole barrier is none, since it also orders the others with the work-item that does the atomic.
bool mayBeFence(const Function& function) {
  if (!function.isDeclaration()) {
    return llvm::any_of(llvm::instructions(function), [](const Instruction& instruction) {
      const auto* call = llvm::dyn_cast<CallInst>(&instruction);
      return llvm::isa<llvm::FenceInst>(instruction) || (call != nullptr && call->isIndirectCall());
    });
  }
  return !function.doesNotAccessMemory() && (!isBuiltin(function) || writes(&function, spv::Op::OpMemoryBarrier) ||
                                             meetingOf(function).kind == builtins::Meeting::Kind::SplitBarrier);
}

/// The functions that a work-item may run before or after a fence. A fence orders memory together with the work-item's
/// own atomics, and not with those that another does for it. What other modules do is out of sight, so it may be one.
Functions functionsBesideFences(llvm::Module& module, bool isLibrary) {
  Functions found = withCallers(functionsWhere(module, mayBeFence));
  for (Function& function : module) {
    const bool isExport = isLibrary && !function.hasLocalLinkage() && !isKernel(function) &&
                          !function.getName().starts_with(mangle::kKernelTwinPrefix);
    if (isExport || function.hasFnAttribute(kPointedTo)) found.insert(&function);
  }
  return withCallees(std::move(found));
}

/// The blocks behind a uniform branch, in a kernel that has a divergent one too.
llvm::DenseSet<const BasicBlock*> conditionalBesideDivergence(llvm::Module& module, const Divergence& divergence) {
  const auto diverges = [&](const Function& function) {
    return llvm::any_of(function, [&](const BasicBlock& block) { return divergence.isPartial(block); });
  };
  llvm::DenseSet<const BasicBlock*> blocks;
  Functions calledConditionally;
  for (Function* function : withCallees(withCallers(functionsWhere(module, diverges)))) {
    if (function->isDeclaration()) continue;
    llvm::PostDomTreeBase<BasicBlock> postDominators;
    postDominators.recalculate(*function);
    for (const BasicBlock& block : *function) {
      if (!postDominators.dominates(&block, &function->front())) blocks.insert(&block);
    }
    for (const CallInst* call : callsIn(*function)) {
      if (blocks.contains(call->getParent())) calledConditionally.insert(call->getCalledFunction());
    }
  }
  for (const Function* function : withCallees(calledConditionally))
    blocks.insert_range(llvm::make_pointer_range(*function));
  return blocks;
}

/// Null if nothing speaks against it.
const char* objectionTo(const atomics::Update& update, const atomics::Collectives& collectives,
                        const Divergence& divergence) {
  if (!update.isRelaxed) return "it is not relaxed";
  if (AtomicRMWInst::isFPOperation(update.operation) && !mayRegroup(*update.atomic))
    return "floats may be regrouped only with fast math";
  if (!collectives.have(AtomicRMWInst::Add)) return "the target has no sub-groups";
  if (!divergence.isUniform(update.atomic->getOperand(0))) return "its address may differ within a sub-group";
  if (!collectives.have(update.operation))
    return "a bitwise operation needs cl_khr_subgroup_non_uniform_arithmetic and SPIR-V 1.3";
  if (!collectives.takeAnyPart() && !divergence.isReachedByAll(*update.atomic))
    return "not all work-items may reach it, which needs cl_khr_subgroup_non_uniform_arithmetic and SPIR-V 1.3";
  return nullptr;
}

Value* applied(Builder& builder, AtomicRMWInst::BinOp operation, Value* old, Value* value) {
  const auto keepIf = [&](llvm::CmpInst::Predicate order) {
    return builder.CreateSelect(builder.CreateICmp(order, old, value), old, value);
  };
  switch (operation) {
    case AtomicRMWInst::Add: return builder.CreateAdd(old, value);
    case AtomicRMWInst::Sub: return builder.CreateSub(old, value);
    case AtomicRMWInst::And: return builder.CreateAnd(old, value);
    case AtomicRMWInst::Or: return builder.CreateOr(old, value);
    case AtomicRMWInst::Xor: return builder.CreateXor(old, value);
    case AtomicRMWInst::Min: return keepIf(llvm::CmpInst::ICMP_SLT);
    case AtomicRMWInst::Max: return keepIf(llvm::CmpInst::ICMP_SGT);
    case AtomicRMWInst::UMin: return keepIf(llvm::CmpInst::ICMP_ULT);
    case AtomicRMWInst::UMax: return keepIf(llvm::CmpInst::ICMP_UGT);
    case AtomicRMWInst::FAdd: return builder.CreateFAdd(old, value);
    default: return builder.CreateFSub(old, value);
  }
}

void aggregate(const atomics::Update& update, atomics::Collectives& collectives, Builder& builder) {
  Instruction& atomic = *update.atomic;
  Type* type = atomic.getType();
  Value* value = update.isStep ? ConstantInt::get(type, 1) : atomic.getOperand(update.valuePlace);
  builder.SetInsertPoint(&atomic);
  Value* total = collectives.reduce(update.operation, value);
  Value* leads = collectives.isLeader();

  BasicBlock* before = atomic.getParent();
  BasicBlock* after = before->splitBasicBlock(&atomic);
  BasicBlock* alone = BasicBlock::Create(builder.getContext(), "", before->getParent(), after);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  builder.CreateCondBr(leads, alone, after);
  builder.SetInsertPoint(alone);
  Value* found = atomics::withValue(builder, update, total);
  builder.CreateBr(after);

  if (!atomic.use_empty()) {
    builder.SetInsertPoint(&atomic);
    PHINode* own = builder.CreatePHI(type, 2);
    own->addIncoming(found, alone);
    own->addIncoming(Constant::getNullValue(type), before);
    Value* old = collectives.fromLeader(own);
    atomic.replaceAllUsesWith(
        applied(builder, update.operation, old, collectives.scanExclusively(update.operation, value)));
  }
  atomic.eraseFromParent();
}

}  // namespace

void aggregateAtomics(Job& job) {
  const std::vector<atomics::Update> updates = atomics::findUpdates(job.module);
  if (updates.empty()) return;
  atomics::Collectives collectives(job.rules, job.builder);
  const bool meetsWholly = !collectives.takeAnyPart() && job.rules.has("sub-groups-as-barriers");
  const Divergence divergence(job.module, job.isLibrary, meetsWholly ? builtins::Group::Work : builtins::Group::Sub);
  llvm::DenseSet<const BasicBlock*> unsafe;
  if (meetsWholly) unsafe = conditionalBesideDivergence(job.module, divergence);
  const auto besideFences = functionsBesideFences(job.module, job.isLibrary);
  std::vector<atomics::Update> chosen;
  for (const atomics::Update& update : updates) {
    const char* objection = objectionTo(update, collectives, divergence);
    if (objection == nullptr && unsafe.contains(update.atomic->getParent()))
      objection = "a condition in a kernel that diverges needs cl_khr_subgroup_non_uniform_arithmetic and SPIR-V 1.3";
    if (objection == nullptr && besideFences.contains(update.atomic->getFunction()))
      objection = "a fence may rely on it";
    if (objection == nullptr) chosen.push_back(update);
    if (objection != nullptr && job.options.remarks) {
      job.reporter.report({Code::Remark, std::string("an atomic is not aggregated, since ") + objection},
                          *update.atomic->getFunction(), update.atomic->getDebugLoc(), Severity::Note);
    }
  }
  for (const atomics::Update& update : llvm::reverse(chosen)) aggregate(update, collectives, job.builder);
}

}  // namespace ocl2spv::passes::optimize
