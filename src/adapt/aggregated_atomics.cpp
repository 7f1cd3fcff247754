// The leader applies what all operands combine to. Each work-item then gets the old value combined with the operands
// of those before it, as if they had taken turns in the order of their ids.
#include "adapt/aggregated_atomics.h"

#include <llvm/IR/Operator.h>

#include <string>
#include <vector>

#include "adapt/aggregated_atomics/collectives.h"
#include "adapt/aggregated_atomics/conditions.h"
#include "adapt/aggregated_atomics/divergence.h"
#include "adapt/aggregated_atomics/fences.h"
#include "adapt/aggregated_atomics/updates.h"
#include "legalize/sampled_images.h"

namespace ocl2spv::adapt {
namespace {

using llvm::AtomicRMWInst;

/// An atomicrmw has no flags, so there the function's permissions count.
bool mayRegroup(const llvm::Instruction& atomic) {
  if (llvm::isa<llvm::FPMathOperator>(atomic)) return atomic.hasAllowReassoc() && atomic.hasNoSignedZeros();
  return atomic.getFunction()->getFnAttribute("unsafe-fp-math").getValueAsString() == "true";
}

/// Null if nothing speaks against it.
const char* objectionTo(const atomics::Update& update, const atomics::Collectives& collectives,
                        const atomics::Divergence& divergence) {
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

llvm::Value* applied(llvm::IRBuilder<>& builder, AtomicRMWInst::BinOp operation, llvm::Value* old, llvm::Value* value) {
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

void aggregate(const atomics::Update& update, atomics::Collectives& collectives, llvm::IRBuilder<>& builder) {
  llvm::Instruction& atomic = *update.atomic;
  llvm::Type* type = atomic.getType();
  llvm::Value* value = update.isStep ? llvm::ConstantInt::get(type, 1) : atomic.getOperand(update.valuePlace);
  builder.SetInsertPoint(&atomic);
  llvm::Value* total = collectives.reduce(update.operation, value);
  llvm::Value* leads = collectives.isLeader();

  llvm::BasicBlock* before = atomic.getParent();
  llvm::BasicBlock* after = before->splitBasicBlock(&atomic);
  llvm::BasicBlock* alone = llvm::BasicBlock::Create(builder.getContext(), "", before->getParent(), after);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  builder.CreateCondBr(leads, alone, after);
  builder.SetInsertPoint(alone);
  llvm::Value* found = builder.Insert(atomics::withValue(update, total));
  builder.CreateBr(after);

  if (!atomic.use_empty()) {
    builder.SetInsertPoint(&atomic);
    llvm::PHINode* own = builder.CreatePHI(type, 2);
    own->addIncoming(found, alone);
    own->addIncoming(llvm::Constant::getNullValue(type), before);
    llvm::Value* old = collectives.fromLeader(own);
    atomic.replaceAllUsesWith(
        applied(builder, update.operation, old, collectives.scanExclusively(update.operation, value)));
  }
  atomic.eraseFromParent();
}

}  // namespace

void aggregateAtomics(const Job& job) {
  if (!job.options.aggregateAtomics) return;
  const std::vector<atomics::Update> updates = atomics::findUpdates(job.module);
  if (updates.empty()) return;
  llvm::IRBuilder<> builder(job.module.getContext());
  atomics::Collectives collectives(job.rules, builder);
  // PoCL makes a barrier of the whole work-group of each function that all of a sub-group must reach.
  const atomics::Divergence divergence(job.module, job.isLibrary,
                                       collectives.takeAnyPart() ? builtins::Group::Sub : builtins::Group::Work);
  llvm::DenseSet<const llvm::BasicBlock*> unsafe;
  if (!collectives.takeAnyPart()) unsafe = atomics::conditionalBesideDivergence(job.module, divergence);
  const auto besideFences = atomics::functionsBesideFences(job.module, job.isLibrary);
  std::vector<atomics::Update> chosen;
  for (const atomics::Update& update : updates) {
    const char* objection = objectionTo(update, collectives, divergence);
    if (objection == nullptr && unsafe.contains(update.atomic->getParent()))
      objection = "a condition in a kernel that diverges needs cl_khr_subgroup_non_uniform_arithmetic and SPIR-V 1.3";
    if (objection == nullptr && besideFences.contains(update.atomic->getFunction()))
      objection = "a fence may rely on it";
    if (objection == nullptr) chosen.push_back(update);
    if (objection != nullptr && job.options.remarks) {
      report(job, *update.atomic, Severity::Note, std::string("an atomic is not aggregated, since ") + objection,
             Code::Remark);
    }
  }
  for (const atomics::Update& update : llvm::reverse(chosen)) aggregate(update, collectives, builder);
  legalize::placeSampledImages(job.module, job.diagnostics);  // Blocks have been split.
}

}  // namespace ocl2spv::adapt
