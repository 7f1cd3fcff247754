// Terminators and loop controls.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/CFG.h>

#include <limits>
#include <string>

#include "ir/metadata.h"
#include "lower/instructions.h"
#include "spirv/limits.h"
#include "support/llvm_versions.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

void writeBranch(FunctionWriter& writer, const llvm::Instruction& branch) {
  const auto label = [&](unsigned successor) { return writer.plan()[branch.getSuccessor(successor)].label; };
  const llvm::Value* condition = versioned::conditionOf(branch);
  if (condition == nullptr || label(0) == label(1)) {
    writer.module().emitVoid(OpBranch, {label(0)});
  } else {
    writer.module().emitVoid(OpBranchConditional, {writer.operand(condition), label(0), label(1)});
  }
}

using Relays = llvm::SmallMapVector<const llvm::BasicBlock*, spirv::Id, 4>;

// Several edges from one switch to a phi go through one block.
Relays planRelays(spirv::Module& module, const llvm::SwitchInst& choice) {
  Relays relays;
  if (!module.rules().has("switch-edges")) return relays;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> seen;
  for (const llvm::BasicBlock* target : llvm::successors(&choice)) {
    if (target->phis().empty() || seen.insert(target).second) continue;
    if (spirv::Id& relay = relays[target]; !relay) relay = module.newId();
  }
  return relays;
}

void writeRelays(FunctionWriter& writer, const llvm::BasicBlock& source, const Relays& relays) {
  BlockPlan& plan = writer.plan();
  for (const auto& [target, relay] : relays) {
    writer.module().beginBlock(relay);
    writer.module().emitVoid(OpBranch, {plan[target].label});
  }
  for (std::uint32_t index = plan[&source].firstOutgoingEdge; index != BlockPlan::kNoEdge;) {
    BlockPlan::PhiEdge& edge = plan.edges()[index];
    if (const spirv::Id relay = relays.lookup(edge.phi->getParent())) edge.predecessor = relay;
    index = edge.nextOfPredecessor;
  }
}

void writeSwitch(FunctionWriter& writer, const llvm::SwitchInst& choice) {
  spirv::kSwitchCaseLimit.check(choice.getNumCases());
  const Value selector = writer.operand(choice.getCondition());
  const Relays relays = planRelays(writer.module(), choice);
  const auto label = [&](const llvm::BasicBlock* target) {
    const spirv::Id relay = relays.lookup(target);
    return relay ? relay : writer.plan()[target].label;
  };
  llvm::SmallVector<spirv::Operand, 32> operands{selector, label(choice.getDefaultDest())};
  for (const auto& entry : choice.cases()) {
    const std::uint64_t bits = entry.getCaseValue()->getZExtValue();
    operands.emplace_back(Literal{static_cast<std::uint32_t>(bits)});
    if (selector.type.width() == 64) operands.emplace_back(Literal{static_cast<std::uint32_t>(bits >> 32)});
    operands.emplace_back(label(entry.getCaseSuccessor()));
  }
  writer.module().emitVoid(OpSwitch, {operands});
  writeRelays(writer, *choice.getParent(), relays);
}

}  // namespace

LoopControl loopControlOf(spirv::Module& module, const llvm::MDNode& hints) {
  using enum spv::LoopControlMask;
  for (unsigned i = 1; i < hints.getNumOperands(); ++i) {
    const llvm::MDNode* hint = nodeAt(&hints, i);
    const llvm::StringRef name = stringAt(hint, 0);
    if (name == "llvm.loop.unroll.disable") return {DontUnroll};
    if (name == "llvm.loop.unroll.enable" || name == "llvm.loop.unroll.full") return {Unroll};
    if (name != "llvm.loop.unroll.count") continue;
    const std::uint64_t count = integerAt(*hint, 1).value_or(0);
    if (count == 1) return {DontUnroll};
    const bool fits = count != 0 && count <= std::numeric_limits<std::uint32_t>::max();
    if (!fits || !module.takeVersionForHint(spirv::version1(4))) return {Unroll};
    return {PartialCount, Literal{static_cast<std::uint32_t>(count)}};
  }
  return {};
}

void writeTerminator(FunctionWriter& writer, const llvm::Instruction& terminator) {
  if (versioned::isBranch(terminator)) return writeBranch(writer, terminator);
  spirv::Module& module = writer.module();
  switch (terminator.getOpcode()) {
    case llvm::Instruction::Switch: writeSwitch(writer, llvm::cast<llvm::SwitchInst>(terminator)); break;
    case llvm::Instruction::Unreachable: module.emitVoid(OpUnreachable); break;
    case llvm::Instruction::Ret:
      if (terminator.getNumOperands() == 0) {
        module.emitVoid(OpReturn);
      } else {
        module.emitVoid(OpReturnValue, {writer.operandAs(terminator.getOperand(0), writer.record().type.element())});
      }
      break;
    default:
      throw Refusal(Code::UnsupportedConstruct, std::string("the instruction '") + terminator.getOpcodeName() +
                                                    "' has no form in SPIR-V for OpenCL");
  }
}

// Only OpLoopMerge can carry a loop control. Kernels need no structured control flow, so its merge block is one that
// nothing reaches, which suits every shape of loop. It must stand right before a branch, so the header is split.
spirv::Id writeLoopHeader(FunctionWriter& writer, const llvm::BasicBlock& header) {
  spirv::Module& module = writer.module();
  const BlockPlan::Block& planned = writer.plan()[&header];
  const LoopControl control = loopControlOf(module, *planned.loopHints);
  if (control.empty()) return {};
  const spirv::Id merge = module.newId();
  const spirv::Id rest = module.newId();
  llvm::SmallVector<spirv::Operand, 4> operands{merge,
                                                planned.latch == &header ? rest : writer.plan()[planned.latch].label};
  operands.append(control);
  module.emitVoid(OpLoopMerge, {operands});
  module.emitVoid(OpBranch, {rest});
  module.beginBlock(rest);
  return merge;
}

}  // namespace ocl2spv::lower
