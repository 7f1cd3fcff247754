#include "passes/emulate/traps/survey.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Support/GenericDomTree.h>
#include <llvm/Support/MathExtras.h>

#include <limits>

#include "ir/possible_values.h"
#include "passes/emulate/traps/branches.h"

namespace ocl2spv::passes::emulate::traps {
namespace {

using Kind = builtins::Meeting::Kind;
using Blocks = llvm::DenseSet<const BasicBlock*>;

constexpr std::uint64_t kNotInlinable = std::numeric_limits<std::uint64_t>::max();

struct Site {
  const CallInst* call;
  const CallInst* example;  ///< The trap or builtin that the call leads to.
};

void addExamples(Summary& whole, const Summary& part) {
  if (whole.trap == nullptr) whole.trap = part.trap;
  if (whole.gathering == nullptr) whole.gathering = part.gathering;
  for (unsigned duty = 0; duty < kDutyCount; ++duty) {
    if (whole.duties[duty] == nullptr) whole.duties[duty] = part.duties[duty];
    if (whole.desertions[duty].trap == nullptr) whole.desertions[duty] = part.desertions[duty];
  }
}

Blocks blocksThatLeadTo(llvm::ArrayRef<Site> sites) {
  Blocks before;
  llvm::SmallVector<const BasicBlock*> pending;
  for (const Site& site : sites) pending.push_back(site.call->getParent());
  llvm::SmallPtrSet<const BasicBlock*, 8> expanded;
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    if (!expanded.insert(block).second) continue;
    before.insert_range(llvm::predecessors(block));
    llvm::append_range(pending, llvm::predecessors(block));
  }
  return before;
}

/// The blocks at whose end a work-item has all of `duties` behind it, whichever way it came: those dominated by a point
/// that every path from a duty passes, and from which none leads back to one.
Blocks blocksPast(Function& function, llvm::ArrayRef<Site> duties) {
  llvm::PostDomTreeBase<BasicBlock> postDominators;
  postDominators.recalculate(function);
  auto* meeting = const_cast<BasicBlock*>(duties.front().call->getParent());
  for (const Site& duty : duties) {
    if (meeting == nullptr) return {};
    meeting = postDominators.findNearestCommonDominator(meeting, const_cast<BasicBlock*>(duty.call->getParent()));
  }

  const Blocks before = blocksThatLeadTo(duties);
  const llvm::DominatorTree dominators(function);
  llvm::SmallVector<const llvm::DomTreeNode*> pending;
  for (const auto* node = postDominators.getNode(meeting); node->getBlock() != nullptr; node = node->getIDom()) {
    const llvm::DomTreeNode* reachable = dominators.getNode(node->getBlock());
    if (reachable != nullptr && !before.contains(node->getBlock())) pending.push_back(reachable);
  }
  Blocks past;
  while (!pending.empty()) {
    const llvm::DomTreeNode* node = pending.pop_back_val();
    if (past.insert(node->getBlock()).second) llvm::append_range(pending, node->children());
  }
  return past;
}

/// Both lists are in the order of the function's instructions.
Desertion findDesertion(Function& function, llvm::ArrayRef<Site> traps, llvm::ArrayRef<Site> duties) {
  if (traps.empty() || duties.empty()) return {};
  const Blocks past = blocksPast(function, duties);
  llvm::DenseMap<const BasicBlock*, const CallInst*> lastDuties;
  for (const Site& duty : duties) lastDuties[duty.call->getParent()] = duty.call;
  for (const Site& trap : traps) {
    const CallInst* last = lastDuties.lookup(trap.call->getParent());
    if (!past.contains(trap.call->getParent()) || (last != nullptr && trap.call->comesBefore(last))) {
      return {.trap = trap.example, .duty = duties.back().example};
    }
  }
  return {};
}

}  // namespace

bool isTrap(const Function& function) {
  return function.getIntrinsicID() == llvm::Intrinsic::trap || function.getIntrinsicID() == llvm::Intrinsic::ubsantrap;
}

Survey::Survey(const Functions& scope) {
  callGraphOf(scope).forEachComponent([&](const std::vector<Value*>& nodes, bool isCycle) {
    const auto members = llvm::map_range(nodes, llvm::CastTo<Function>);
    // The functions of a cycle share one summary. The first round finds its calls, and the second their order.
    Summary whole = isCycle ? Summary{.flatSize = kNotInlinable} : summarise(**members.begin());
    for (unsigned round = 0; round < (isCycle ? 2 : 0); ++round) {
      for (Function* member : members) summaries_[member] = whole;
      for (Function* member : members) addExamples(whole, summarise(*member));
    }
    whole.recursesToAppointment |= isCycle && whole.duties[kAppointment] != nullptr;
    for (Function* member : members) summaries_[order_.emplace_back(member)] = whole;
  });
}

std::optional<Duty> Survey::dutyOf(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration() || callee->doesNotReturn()) return std::nullopt;
  if (callee->isIntrinsic()) return std::nullopt;
  const auto [builtin, isNew] = builtins_.try_emplace(callee);
  if (isNew && isBuiltin(*callee)) builtin->second = ir::meetingOf(*callee);
  if (!builtin->second) return kImport;
  const Kind kind = meetingOf(call).kind;
  if (kind == Kind::None) return std::nullopt;
  return kind == Kind::Access ? kAccess : kAppointment;
}

builtins::Meeting Survey::meetingOf(const CallInst& call) {
  builtins::Meeting meeting = builtins_.lookup(call.getCalledFunction()).value_or(builtins::Meeting{});
  if (meeting.kind == Kind::None && call.hasFnAttr(kNeedsWholeGroup)) meeting.kind = Kind::Exchange;
  if (meeting.group != builtins::Group::Argument) return meeting;
  const bool hasScope = !call.arg_empty() && call.getArgOperand(0)->getType()->isIntegerTy();
  const auto scopes = hasScope ? possibleValues(*call.getArgOperand(0)) : std::vector<std::uint64_t>();
  const bool isWide = llvm::is_contained(scopes, static_cast<std::uint64_t>(spv::Scope::Workgroup));
  meeting.group = isWide ? builtins::Group::Work : builtins::Group::Sub;
  // Only a running work-item knows whom it is to meet.
  if (scopes.size() != 1 && meeting.kind != Kind::None) meeting.kind = Kind::Access;
  return meeting;
}

Summary Survey::ofCall(const CallInst& call) {
  const Function& callee = *call.getCalledFunction();
  Summary summary;
  if (!callee.isDeclaration()) {
    summary = of(callee);
    if (summary.duties[kAppointment] == nullptr) summary.flatSize = 0;
    // Volatile, for one, has no place to go once the parameter is gone.
    if (summary.flatSize != 0 && callee.getMetadata(kParameterDecorationsKind) != nullptr) {
      summary.flatSize = kNotInlinable;
    }
  } else if (isTrap(callee)) {
    summary.trap = &call;
  } else if (const std::optional<Duty> duty = dutyOf(call)) {
    summary.duties[*duty] = &call;
    if (call.hasFnAttr(kMustGather)) summary.gathering = &call;
  }
  return summary;
}

Summary Survey::summarise(Function& function) {
  Summary whole;
  llvm::SmallVector<Site> traps;
  std::array<llvm::SmallVector<Site>, kDutyCount> duties;
  for (const Instruction& instruction : llvm::instructions(function)) {
    whole.flatSize = llvm::SaturatingAdd<std::uint64_t>(whole.flatSize, 1);
    if (calleeOf(&instruction) == nullptr) continue;
    const auto& call = llvm::cast<CallInst>(instruction);
    const Summary part = ofCall(call);
    whole.flatSize = llvm::SaturatingAdd(whole.flatSize, part.flatSize);
    if (whole.gathering == nullptr) whole.gathering = part.gathering;
    whole.recursesToAppointment |= part.recursesToAppointment;
    whole.branchesToAppointment |= part.branchesToAppointment;
    if (part.trap != nullptr) traps.push_back({.call = &call, .example = part.trap});
    for (unsigned duty = 0; duty < kDutyCount; ++duty) {
      if (part.duties[duty] != nullptr) duties[duty].push_back({.call = &call, .example = part.duties[duty]});
      if (part.desertions[duty].trap != nullptr) whole.desertions[duty] = part.desertions[duty];
    }
  }
  const auto blockOf = [](const Site& site) { return site.call->getParent(); };
  whole.branchesToAppointment |= dependsOnBranch(function, llvm::map_to_vector(duties[kAppointment], blockOf));
  if (!traps.empty()) whole.trap = traps.front().example;
  for (unsigned duty = 0; duty < kDutyCount; ++duty) {
    if (!duties[duty].empty()) whole.duties[duty] = duties[duty].front().example;
    if (whole.desertions[duty].trap == nullptr) whole.desertions[duty] = findDesertion(function, traps, duties[duty]);
  }
  return whole;
}

}  // namespace ocl2spv::passes::emulate::traps
