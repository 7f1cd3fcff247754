// A work-item that has trapped must still meet the barriers of the others. It cannot find them by running on with its
// stores suppressed: its loads would be the very ones that the trap guards against, and its branches would follow
// values that were never computed. So the kernel gets a single barrier, in a loop around all its code:
//
//   for (round = 1, next = start;; ++round) {
//     if (next != ended) lastLiveRound = round;       // in local memory
//     barrier();
//     if (lastLiveRound == round - 1) return;         // all have ended
//     switch (next) { ... }                           // on to the next barrier or return, which sets `next`
//   }
//
// A work-item that is a round ahead may overwrite lastLiveRound before a slow one has read it. That changes no answer,
// since whoever is live then was live before.
//
// Code that leads to another collective, such as an async copy, stays in front of the loop. Inside it, PoCL would send
// all work-items the way of the first.
#include "legalize/traps/rounds.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include <set>
#include <vector>

#include "legalize/address_spaces.h"
#include "legalize/blocks.h"

namespace ocl2spv::legalize::traps {
namespace {

using llvm::BasicBlock;
using llvm::CallInst;
using llvm::Instruction;
using llvm::PHINode;
using llvm::Value;

constexpr unsigned kLocalFence = 1;

/// What gives the same value wherever it stands. Builtins look through these for a variable, a string or a sampler, and
/// could not if the value came out of memory.
bool isPlaceless(const Instruction& instruction) {
  if (llvm::isa<llvm::AllocaInst, llvm::GetElementPtrInst, llvm::CastInst>(instruction)) return true;
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName() == "__translate_sampler_initializer";
}

class Rounds {
 public:
  Rounds(Builder& builder, llvm::Function& kernel) : builder_(builder), kernel_(kernel) {}

  void run(llvm::ArrayRef<CallInst*> allBarriers, llvm::ArrayRef<CallInst*> collectives) {
    findPrelude(collectives);
    llvm::SmallVector<CallInst*> barriers(llvm::make_filter_range(
        allBarriers, [&](CallInst* barrier) { return !prelude_.contains(barrier->getParent()); }));
    if (barriers.empty()) return;

    llvm::SmallVector<BasicBlock*> resumptions;
    for (CallInst* barrier : llvm::reverse(barriers)) resumptions.push_back(splitAfter(*barrier));
    llvm::SmallVector<BasicBlock*> exits;
    for (BasicBlock& block : kernel_) {
      if (llvm::isa<llvm::ReturnInst>(block.getTerminator())) exits.push_back(&block);
    }
    llvm::CycleInfo cycles;
    cycles.compute(kernel_);
    const llvm::SetVector<BasicBlock*> headers = headersAround(barriers, cycles);

    addEntry(cycles);
    addLoop(barriers);
    for (BasicBlock* block : prelude_) leadIntoLoop(*block);
    for (BasicBlock* resumption : llvm::reverse(resumptions)) {
      BasicBlock* before = resumption->getSinglePredecessor();
      endRound(*before, addCase(*resumption));
    }
    for (BasicBlock* exit : exits) endRound(*exit, ended());
    for (BasicBlock* header : headers) enterThroughSwitch(*header);
    keepValuesAcrossRounds();
  }

 private:
  llvm::ConstantInt* ended() { return builder_.getInt32(0); }

  void findPrelude(llvm::ArrayRef<CallInst*> collectives) {
    for (CallInst* collective : llvm::reverse(collectives)) splitAfter(*collective);
    for (CallInst* collective : collectives) prelude_.insert(collective->getParent());
    for (std::size_t i = 0; i < prelude_.size(); ++i) prelude_.insert_range(llvm::predecessors(prelude_[i]));
  }

  /// The switch would jump into the middle of these loops, and Mesa hangs on a loop with two ways in.
  static llvm::SetVector<BasicBlock*> headersAround(llvm::ArrayRef<CallInst*> barriers, const llvm::CycleInfo& cycles) {
    llvm::SetVector<BasicBlock*> headers;
    for (const CallInst* barrier : barriers) {
      const llvm::Cycle* cycle = cycles.getCycle(barrier->getParent());
      while (cycle != nullptr && headers.insert(cycle->getHeader())) cycle = cycle->getParentCycle();
    }
    return headers;
  }

  void addEntry(const llvm::CycleInfo& cycles) {
    BasicBlock* start = &kernel_.front();
    const llvm::ReversePostOrderTraversal<llvm::Function*> order(&kernel_);
    entry_ = BasicBlock::Create(kernel_.getContext(), "", &kernel_, start);
    prelude_.insert(entry_);
    const auto isKnownAtEntry = [&](const Value* value) {
      return !llvm::isa<Instruction>(value) || llvm::cast<Instruction>(value)->getParent() == entry_;
    };
    for (BasicBlock* block : order) {
      for (Instruction& instruction : llvm::make_early_inc_range(*block)) {
        if (llvm::isa<llvm::AllocaInst>(instruction) && cycles.getCycle(block) != nullptr) continue;
        if (!isPlaceless(instruction) || !llvm::all_of(instruction.operand_values(), isKnownAtEntry)) continue;
        instruction.moveBefore(*entry_, entry_->end());
      }
    }
    llvm::BranchInst::Create(start, entry_);
  }

  void addLoop(llvm::ArrayRef<CallInst*> barriers) {
    llvm::Type* word = builder_.getInt32Ty();
    auto* lastLiveRound = new llvm::GlobalVariable(
        builder_.module(), word, /*isConstant=*/false, llvm::GlobalValue::InternalLinkage, llvm::UndefValue::get(word),
        kernel_.getName() + ".ocl2spv.round", nullptr, llvm::GlobalValue::NotThreadLocal, kLocalSpace);
    const llvm::SyncScope::ID scope = kernel_.getContext().getOrInsertSyncScopeID("workgroup");
    const llvm::AtomicOrdering relaxed = llvm::AtomicOrdering::Monotonic;

    builder_.SetInsertPoint(entry_);
    builder_.SetCurrentDebugLocation(barriers.front()->getDebugLoc());
    BasicBlock* before = builder_.newBlock();
    BasicBlock* top = builder_.newBlock();
    BasicBlock* announce = builder_.newBlock();
    BasicBlock* meet = builder_.newBlock();
    BasicBlock* leave = builder_.newBlock();
    BasicBlock* dispatch = builder_.newBlock();
    BasicBlock* bottom = builder_.newBlock();

    builder_.SetInsertPoint(before);
    first_ = builder_.CreatePHI(word, 1);
    builder_.CreateBr(top);

    builder_.SetInsertPoint(top);
    PHINode* previous = builder_.CreatePHI(word, 2);
    PHINode* next = builder_.CreatePHI(word, 2);
    Value* round = builder_.CreateAdd(previous, builder_.getInt32(1));
    builder_.CreateCondBr(builder_.CreateICmpEQ(next, ended()), meet, announce);

    builder_.SetInsertPoint(announce);
    builder_.CreateAtomicRMW(llvm::AtomicRMWInst::Xchg, lastLiveRound, round, {}, relaxed, scope);
    builder_.CreateBr(meet);

    builder_.SetInsertPoint(meet);
    gather(barriers);
    llvm::LoadInst* last = builder_.CreateLoad(word, lastLiveRound);
    last->setAtomic(relaxed, scope);
    builder_.CreateCondBr(builder_.CreateICmpEQ(last, previous), leave, dispatch);

    builder_.SetInsertPoint(leave);
    builder_.CreateRetVoid();

    builder_.SetInsertPoint(dispatch);
    place_ = builder_.CreatePHI(word, 2);
    place_->addIncoming(next, meet);
    switch_ = builder_.CreateSwitch(place_, bottom);

    builder_.SetInsertPoint(bottom);
    afterRound_ = builder_.CreatePHI(word, 2);
    afterRound_->addIncoming(ended(), dispatch);
    builder_.CreateBr(top);

    previous->addIncoming(builder_.getInt32(0), before);
    previous->addIncoming(round, bottom);
    next->addIncoming(first_, before);
    next->addIncoming(afterRound_, bottom);
  }

  /// Replaces the barriers by as few as order all the memory that any of them did.
  void gather(llvm::ArrayRef<CallInst*> barriers) {
    std::uint64_t flags = kLocalFence;
    std::set<std::vector<Value*>> distinct;
    for (CallInst* barrier : barriers) {
      const auto* only = barrier->arg_size() == 1 ? llvm::dyn_cast<llvm::ConstantInt>(barrier->getOperand(0)) : nullptr;
      if (only != nullptr) flags |= only->getLimitedValue();
      if (only == nullptr && distinct.emplace(barrier->value_op_begin(), barrier->value_op_end()).second) {
        barrier->moveBefore(*builder_.GetInsertBlock(), builder_.GetInsertPoint());
      } else {
        barrier->eraseFromParent();
      }
    }
    builder_.callBuiltin({"barrier", "work_group_barrier"}, builder_.getVoidTy(), builder_.getInt32(flags));
  }

  llvm::ConstantInt* addCase(BasicBlock& block) {
    llvm::ConstantInt* number = builder_.getInt32(switch_->getNumCases() + 1);
    switch_->addCase(number, &block);
    return number;
  }

  void leadIntoLoop(BasicBlock& block) {
    Instruction* branch = block.getTerminator();
    for (unsigned edge = 0; edge < branch->getNumSuccessors(); ++edge) {
      BasicBlock* target = branch->getSuccessor(edge);
      if (prelude_.contains(target)) continue;
      BasicBlock* departure = builder_.newBlock();
      BasicBlock* arrival = builder_.newBlock();
      branch->setSuccessor(edge, departure);
      llvm::BranchInst::Create(first_->getParent(), departure);
      first_->addIncoming(addCase(*arrival), departure);
      llvm::BranchInst::Create(target, arrival);
      for (PHINode& phi : target->phis()) phi.setIncomingBlock(phi.getBasicBlockIndex(&block), arrival);
    }
  }

  void endRound(BasicBlock& block, llvm::ConstantInt* next) {
    block.getTerminator()->eraseFromParent();
    llvm::BranchInst::Create(afterRound_->getParent(), &block);
    afterRound_->addIncoming(next, &block);
  }

  void enterThroughSwitch(BasicBlock& header) {
    BasicBlock* detour = header.splitBasicBlockBefore(header.getFirstNonPHIIt());
    detour->getTerminator()->setSuccessor(0, place_->getParent());
    place_->addIncoming(addCase(header), detour);
  }

  /// A definition that no longer dominates a use reaches it through a variable.
  void keepValuesAcrossRounds() {
    const llvm::DominatorTree dominators(kernel_);
    llvm::MapVector<Instruction*, llvm::SmallVector<llvm::Use*>> cutOff;
    for (Instruction& instruction : llvm::instructions(kernel_)) {
      for (llvm::Use& use : instruction.uses()) {
        if (!dominators.dominates(&instruction, use)) cutOff[&instruction].push_back(&use);
      }
    }
    for (const auto& [definition, uses] : cutOff) {
      builder_.SetInsertPoint(entry_->getTerminator());
      llvm::AllocaInst* variable = builder_.CreateAlloca(definition->getType());
      builder_.SetInsertPoint(*definition->getInsertionPointAfterDef());
      builder_.CreateStore(definition, variable);
      // A phi must have one value for all the edges from a block.
      llvm::DenseMap<Instruction*, Value*> loads;
      for (llvm::Use* use : uses) {
        auto* phi = llvm::dyn_cast<PHINode>(use->getUser());
        auto* place = phi != nullptr ? phi->getIncomingBlock(*use)->getTerminator() : use->getUser();
        builder_.SetInsertPoint(llvm::cast<Instruction>(place));
        Value*& load = loads[llvm::cast<Instruction>(place)];
        if (load == nullptr) load = builder_.CreateLoad(definition->getType(), variable);
        use->set(load);
      }
    }
  }

  Builder& builder_;
  llvm::Function& kernel_;
  BasicBlock* entry_ = nullptr;
  llvm::SetVector<BasicBlock*> prelude_;  ///< What stays in front of the loop.
  llvm::SwitchInst* switch_ = nullptr;
  PHINode* first_ = nullptr;       ///< Where to go on after the first barrier.
  PHINode* place_ = nullptr;       ///< The switch's selector.
  PHINode* afterRound_ = nullptr;  ///< Where to go on after a later one.
};

}  // namespace

void runInRounds(Builder& builder, llvm::Function& kernel, llvm::ArrayRef<CallInst*> barriers,
                 llvm::ArrayRef<CallInst*> collectives) {
  Rounds(builder, kernel).run(barriers, collectives);
}

}  // namespace ocl2spv::legalize::traps
