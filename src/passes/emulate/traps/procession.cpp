// A work-item that has trapped must still meet the others at their barriers. It cannot find them by running on with its
// stores suppressed: its loads would be the very ones that the trap guards against, and its branches would follow
// values that were never computed. So no barrier depends on a work-item's own branches any more. All walk past all
// barriers in one order, and each runs a stretch of code between two of them only if its own path leads there:
//
//   switch (place) { stretch 0 }    // Each stretch ends by setting `place`: where the work-item goes on, if anywhere.
//   barrier
//   switch (place) { the entries of stretch 1 }
//   do {
//     switch (place) { the entries of stretch 2 }
//     barrier
//     switch (place) { the entries of stretch 3 }
//   } while (any work-item's place is the header of this loop);
//
// A block joins the first stretch in which all its predecessors have had their turn. So a loop without a barrier lies
// within one stretch, and a work-item runs as far as it can before it waits. Only a non-uniform function behind a loop
// waits for the loop to end, since it would otherwise see just those who left in the same turn.
#include "passes/emulate/traps/procession.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CycleInfo.h>

#include <vector>

#include "ir/cloning.h"

namespace ocl2spv::passes::emulate::traps {
namespace {

using builtins::Group;
using llvm::Cycle;

/// What gives the same value wherever it stands. Builtins look through these for a variable, a string or a sampler, and
/// could not if the value came out of memory.
bool isPlaceless(const Instruction& instruction, const target::Rules& rules) {
  const Function* callee = calleeOf(&instruction);
  if (callee == nullptr) return llvm::isa<llvm::GetElementPtrInst, llvm::CastInst>(instruction);
  using enum spv::BuiltIn;
  const bool readsId =
      llvm::is_contained({LocalInvocationId, GlobalInvocationId, WorkgroupId}, builtins::variableOf(callee->getName()));
  return writes(callee, spv::Op::OpConstantSampler) || (readsId && rules.has("circling-ids") && isBuiltin(*callee));
}

bool isWholeBarrier(const Appointment& appointment) {
  return appointment.meeting.group == Group::Work && appointment.meeting.kind == builtins::Meeting::Kind::Barrier;
}

/// Puts a block before all code, for the variables and for what needs no place.
void addPreamble(Function& kernel, const target::Rules& rules) {
  BasicBlock& start = kernel.front();
  BasicBlock& entry = *BasicBlock::Create(kernel.getContext(), "", &kernel, &start);
  moveVariables(start, entry, kernel.hasFnAttribute(kGrowsStack));
  versioned::Jump::Create(&start, &entry);
  const auto isKnownAtEntry = [&](const Value* value) {
    return !llvm::isa<Instruction>(value) || llvm::cast<Instruction>(value)->getParent() == &entry;
  };
  for (BasicBlock* block : llvm::ReversePostOrderTraversal<Function*>(&kernel)) {
    for (Instruction& instruction : llvm::make_early_inc_range(*block)) {
      if (instruction.isLifetimeStartOrEnd()) {
        instruction.eraseFromParent();
      } else if (block != &entry && isPlaceless(instruction, rules) &&
                 llvm::all_of(instruction.operand_values(), isKnownAtEntry)) {
        instruction.moveBefore(entry.getTerminator()->getIterator());
      }
    }
  }
}

/// A work-item also makes the call in turns that it has no part in. Only the code after the call knows of its own turn.
void keepOwnResult(CallInst& call) {
  if (call.use_empty()) return;
  AllocaInst* variable = addVariable(*call.getFunction(), call.getType());
  llvm::IRBuilder<> builder(call.getNextNode());
  LoadInst* own = builder.CreateLoad(call.getType(), variable);
  call.replaceAllUsesWith(own);
  builder.SetInsertPoint(own);
  builder.CreateStore(&call, variable);
}

/// A pointer must have a value also on the ways that skip its stretch, or it is lost on the others too.
void clearPointerVariables(Function& kernel) {
  for (Instruction& instruction : kernel.front()) {
    auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
    if (variable != nullptr && isPointerSlot(*variable))
      llvm::IRBuilder<>(variable->getNextNode()).CreateStore(nothingOf(variable->getAllocatedType()), variable);
  }
}

class Procession {
 public:
  Procession(Job& job, Function& kernel, const Company& company)
      : builder_(job.builder), rules_(job.rules), kernel_(kernel), company_(company) {}

  void run(llvm::ArrayRef<Appointment> appointments) {
    for (const Appointment& appointment : llvm::reverse(appointments))
      appointments_[appointment.call->getParent()->splitBasicBlock(appointment.call)] = &appointment;
    addPreamble(kernel_, rules_);
    cycles_.compute(kernel_);
    const bool loopsWholly = mustLoopWholly();
    for (const Appointment& appointment : appointments) {
      markLoopsAround(appointment, loopsWholly);
      if (cycles_.getCycle(appointment.call->getParent()) != nullptr) keepOwnResult(*appointment.call);
    }
    findCountingBlocks();
    plan();
    for (BasicBlock* entry : places_.keys()) demotePhis(*entry);
    write();
    restoreDominance(kernel_);
    if (rules_.has("conditional-barriers")) clearPointerVariables(kernel_);
  }

 private:
  /// A loop that holds an appointment. The kernel is the one without a cycle.
  struct Loop {
    Group group = Group::Sub;  ///< The widest that meets in it.
    bool hasWholeBarrier = false;
    llvm::SmallVector<BasicBlock*> waiting;  ///< Blocks that start a stretch, whose predecessors have had their turn.
    PHINode* place = nullptr;
    PHINode* turn = nullptr;
  };

  /// What all work-items do together, and the code that follows it.
  struct Stretch {
    enum Start : std::uint8_t { Kernel, Appointment, LoopTop, LoopBottom, Reunion } start;
    BasicBlock* subject;  ///< Its first block, or the header of the loop that ends.
    llvm::SmallVector<BasicBlock*> blocks;
  };

  /// Whether a loop of a sub-group must go on until the whole work-group is done. That would hang a kernel in which one
  /// sub-group waits for another, so it then takes a profile to ask for it.
  [[nodiscard]] bool mustLoopWholly() const {
    if (!rules_.has("sub-groups-as-barriers")) return false;
    return rules_.deviceHas("sub-groups-as-barriers") ||
           llvm::none_of(llvm::instructions(kernel_), [&](const Instruction& instruction) {
             return company_.mayPoll(instruction, cycles_.getCycle(instruction.getParent()) != nullptr);
           });
  }

  /// A loop without an appointment is not split, so its header stands for it.
  void findCountingBlocks() {
    for (BasicBlock& block : kernel_) {
      if (llvm::none_of(block, [&](const Instruction& each) { return company_.isCounted(each); })) continue;
      const BasicBlock* first = &block;
      const Cycle* cycle = cycles_.getCycle(&block);
      for (; cycle != nullptr && !loops_.contains(cycle); cycle = cycle->getParentCycle()) {
        builder_.charge(1);
        first = cycle->getHeader();
      }
      countingBlocks_[first] = cycle;
    }
  }

  void markLoopsAround(const Appointment& appointment, bool loopsWholly) {
    for (const Cycle* cycle = cycles_.getCycle(appointment.call->getParent()); cycle != nullptr;
         cycle = cycle->getParentCycle()) {
      builder_.charge(1);
      Loop& loop = loops_[cycle];
      if (loopsWholly || appointment.meeting.group == Group::Work) loop.group = Group::Work;
      loop.hasWholeBarrier |= isWholeBarrier(appointment);
    }
  }

  [[nodiscard]] bool isBackEdge(const BasicBlock& from, const BasicBlock& to) const {
    const Cycle* cycle = cycles_.getCycle(&to);
    return cycle != nullptr && cycle->getHeader() == &to && cycle->contains(&from);
  }

  [[nodiscard]] bool startsLoop(const BasicBlock& block) const {
    const Cycle* cycle = cycles_.getCycle(&block);
    return cycle != nullptr && cycle->getHeader() == &block && loops_.contains(cycle);
  }

  /// Adds the block and all that can follow it without waiting.
  void addStretch(Stretch::Start start, BasicBlock& subject, const Cycle* open) {
    Stretch& stretch = stretches_.emplace_back(Stretch{.start = start, .subject = &subject});
    if (start == Stretch::LoopBottom) return;
    for (llvm::SmallVector<BasicBlock*> ready{&subject}; !ready.empty();) {
      BasicBlock* block = stretch.blocks.emplace_back(ready.pop_back_val());
      stretchOf_[block] = &stretch - stretches_.data();
      for (BasicBlock* next : llvm::successors(block)) {
        if (isBackEdge(*block, *next) || --unplacedPredecessors_[next] != 0) continue;
        const Cycle* cycle = cycles_.getCycle(next);
        if (appointments_.contains(next)) {
          loops_[cycle].waiting.push_back(next);
        } else if (startsLoop(*next)) {
          loops_[cycle->getParentCycle()].waiting.push_back(next);
        } else if (const auto counting = countingBlocks_.find(next);
                   counting != countingBlocks_.end() && counting->second != open) {
          loops_[counting->second].waiting.push_back(next);
        } else {
          ready.push_back(next);
        }
      }
    }
  }

  void plan() {
    for (BasicBlock& block : kernel_) {
      for (BasicBlock* next : llvm::successors(&block)) unplacedPredecessors_[next] += isBackEdge(block, *next) ? 0 : 1;
    }
    addStretch(Stretch::Kernel, *kernel_.front().getSingleSuccessor(), nullptr);
    for (const Cycle* open = nullptr; open != nullptr || !loops_[open].waiting.empty();) {
      if (loops_[open].waiting.empty()) {
        addStretch(Stretch::LoopBottom, *open->getHeader(), open);
        open = open->getParentCycle();
        continue;
      }
      BasicBlock* next = loops_[open].waiting.pop_back_val();
      const Stretch::Start start = appointments_.contains(next) ? Stretch::Appointment
                                   : startsLoop(*next)          ? Stretch::LoopTop
                                                                : Stretch::Reunion;
      if (start == Stretch::LoopTop) open = cycles_.getCycle(next);
      addStretch(start, *next, open);
    }
    for (BasicBlock& block : kernel_) {
      for (BasicBlock* next : llvm::successors(&block)) {
        if (block.isEntryBlock() || stretchOf_.at(next) != stretchOf_.at(&block))
          places_.try_emplace(next, places_.size() + 1);
      }
    }
  }

  ConstantInt* placeOf(BasicBlock* block) { return builder_.getInt32(places_.lookup(block)); }

  void write() {
    Value* place = start();
    for (const Stretch& stretch : stretches_) {
      if (stretch.start != Stretch::Kernel) place = hide(place);
      if (stretch.start == Stretch::Appointment) {
        // If the switch after the call tested the same value, an optimiser could copy the call into its two sides.
        Value* own = hiddenZero_ != nullptr ? builder_.CreateAdd(place, hiddenZero_) : place;
        attend(builder_, *appointments_.at(stretch.subject), builder_.CreateICmpEQ(own, placeOf(stretch.subject)));
      } else if (stretch.start == Stretch::LoopTop) {
        place = openLoop(*stretch.subject, place);
      } else if (stretch.start == Stretch::LoopBottom) {
        place = closeLoop(*stretch.subject, place);
        continue;
      }
      place = writeStretch(stretch, place);
    }
    builder_.CreateRetVoid();
  }

  /// Returns the first place. The zero that hides places seems to depend on the work-item.
  Value* start() {
    BasicBlock& entry = kernel_.front();
    entry.getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&entry);
    builder_.SetCurrentDebugLocation({});
    if (!rules_.has("visible-places")) return placeOf(stretches_.front().subject);
    AllocaInst* hideout = addVariable(kernel_, builder_.getInt32Ty());
    Value* id = builder_.callBuiltin(spv::BuiltIn::LocalInvocationId, builder_.getIntPtrTy(builder_.layout()),
                                     builder_.getInt32(0));
    builder_.CreateStore(builder_.resize(id, 32), hideout, /*isVolatile=*/true);
    builder_.CreateStore(builder_.getInt32(0), hideout, /*isVolatile=*/true);
    hiddenZero_ = builder_.CreateLoad(builder_.getInt32Ty(), hideout, /*isVolatile=*/true);
    return hide(placeOf(stretches_.front().subject));
  }

  /// Keeps an optimiser from threading jumps between stretches.
  Value* hide(Value* place) { return hiddenZero_ != nullptr ? builder_.CreateXor(place, hiddenZero_) : place; }

  Value* openLoop(BasicBlock& header, Value* place) {
    Loop& loop = loops_[cycles_.getCycle(&header)];
    BasicBlock* before = builder_.GetInsertBlock();
    builder_.SetInsertPoint(builder_.CreateBr(builder_.newBlock())->getSuccessor(0));
    loop.place = builder_.CreatePHI(place->getType(), 2);
    loop.place->addIncoming(place, before);
    loop.turn = builder_.CreatePHI(place->getType(), 2);
    loop.turn->addIncoming(builder_.getInt32(1), before);
    // A jump that is threaded past the header would give the loop a second entry. None passes where a group meets.
    const bool guardsHeader = rules_.has("visible-places");
    if (loop.group == Group::Work && (guardsHeader || !loop.hasWholeBarrier)) builder_.meet();
    if (loop.group == Group::Sub && guardsHeader) vote(builder_, Group::Sub, builder_.getTrue(), loop.turn);
    return loop.place;
  }

  Value* closeLoop(BasicBlock& header, Value* place) {
    const Loop& loop = loops_[cycles_.getCycle(&header)];
    Value* goesOn = vote(builder_, loop.group, builder_.CreateICmpEQ(place, placeOf(&header)), loop.turn);
    loop.place->addIncoming(place, builder_.GetInsertBlock());
    loop.turn->addIncoming(builder_.CreateAdd(loop.turn, builder_.getInt32(1)), builder_.GetInsertBlock());
    BasicBlock* after = builder_.newBlock();
    builder_.CreateCondBr(goesOn, loop.place->getParent(), after);
    builder_.SetInsertPoint(after);
    return place;
  }

  /// Returns the place of a work-item after the stretch, and leaves the builder there.
  Value* writeStretch(const Stretch& stretch, Value* place) {
    BasicBlock* end = BasicBlock::Create(kernel_.getContext(), "", &kernel_);
    PHINode* nextPlace = PHINode::Create(builder_.getInt32Ty(), 2, "", end);
    nextPlace->addIncoming(place, builder_.GetInsertBlock());
    llvm::SwitchInst* choice = builder_.CreateSwitch(place, end);
    for (BasicBlock* block : stretch.blocks) {
      if (places_.contains(block)) choice->addCase(placeOf(block), block);
    }
    llvm::SmallDenseMap<BasicBlock*, BasicBlock*> departures;
    const auto departureTo = [&](BasicBlock* target) {
      BasicBlock*& departure = departures[target];
      if (departure != nullptr) return departure;
      departure = BasicBlock::Create(kernel_.getContext(), "", &kernel_, end);
      versioned::Jump::Create(end, departure);
      nextPlace->addIncoming(placeOf(target), departure);
      return departure;
    };
    for (BasicBlock* block : stretch.blocks) {
      Instruction* branch = block->getTerminator();
      for (unsigned edge = 0; edge < branch->getNumSuccessors(); ++edge) {
        if (stretchOf_.at(branch->getSuccessor(edge)) == stretchOf_.at(block)) continue;
        branch->setSuccessor(edge, departureTo(branch->getSuccessor(edge)));
        branch->setMetadata(llvm::LLVMContext::MD_loop, nullptr);
      }
      if (!llvm::isa<llvm::ReturnInst>(branch)) continue;
      branch->eraseFromParent();
      versioned::Jump::Create(departureTo(nullptr), block);
    }
    builder_.SetInsertPoint(end);
    return nextPlace;
  }

  Builder& builder_;
  const target::Rules& rules_;
  Function& kernel_;
  const Company& company_;
  Value* hiddenZero_ = nullptr;
  llvm::CycleInfo cycles_;
  llvm::DenseMap<const BasicBlock*, const Appointment*> appointments_;  ///< Each starts its block.
  llvm::DenseMap<const Cycle*, Loop> loops_;
  llvm::DenseMap<const BasicBlock*, const Cycle*> countingBlocks_;    ///< Each with the loop of loops_ that it is in.
  llvm::DenseMap<const BasicBlock*, unsigned> unplacedPredecessors_;  ///< Back edges do not count.
  std::vector<Stretch> stretches_;
  llvm::DenseMap<const BasicBlock*, std::size_t> stretchOf_;
  llvm::MapVector<BasicBlock*, unsigned> places_;  ///< Of the blocks that another stretch leads to, from 1.
};

}  // namespace

void makeProcession(Job& job, Function& kernel, llvm::ArrayRef<Appointment> appointments, const Company& company) {
  if (!appointments.empty()) Procession(job, kernel, company).run(appointments);
}

}  // namespace ocl2spv::passes::emulate::traps
