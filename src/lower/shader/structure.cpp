// A jump to a block that is no arm stores that block's number, and falls out of the selections until it gets there. The
// block is behind a test of the number only if other jumps pass by. Phis are variables, which every driver promotes.
#include "lower/shader/structure.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>

#include "lower/instructions.h"
#include "lower/shader/nesting.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

/// Each function that writes a part returns how many jumps fall out of it. A block is open exactly if there are any.
class StructureWriter {
 public:
  explicit StructureWriter(FunctionWriter& writer)
      : writer_(writer), module_(writer.module()), plan_(writer.plan()), nesting_(plan_) {}

  void write() {
    for (const llvm::BasicBlock* block : plan_.order()) keepDistantValues(*block);
    module_.beginBlock(module_.newId());
    write(nesting_.of(plan_.order().front()));
  }

 private:
  struct Loop {
    Id next;  ///< The continue target.
    Id after;
    unsigned exits = 0;
  };

  void keepDistantValues(const llvm::BasicBlock& block) {
    for (const llvm::Instruction& user : block) {
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(&user);
      for (const llvm::Use& operand : user.operands()) {
        const auto* definition = llvm::dyn_cast<llvm::Instruction>(operand);
        const llvm::BasicBlock* place = phi != nullptr ? phi->getIncomingBlock(operand) : &block;
        if (definition != nullptr && !nesting_.dominates(definition->getParent(), place))
          writer_.keepInVariable(*definition);
      }
    }
  }

  Value variableOf(const llvm::PHINode& phi) {
    Value& variable = phis_[&phi];
    return variable ? variable : variable = module_.variable(writer_.typeOf(phi));
  }

  Value numberOf(const llvm::BasicBlock* block) { return module_.constant32(plan_[block].rank); }
  Value destination() { return destination_ ? destination_ : destination_ = module_.variable(module_.intType(32)); }
  Value goesTo(const llvm::BasicBlock* block) {
    return spirv::compare(module_, OpIEqual, module_.emit(OpLoad, module_.intType(32), {destination()}),
                          numberOf(block));
  }

  unsigned write(Nest& nest) {
    unsigned jumps = nest.isLoop ? writeLoop(nest) : writeBlock(nest);
    for (Nest* follower : nest.followers) {
      jumps -= std::exchange(follower->arrivals, 0);
      if (jumps == 0) {
        jumps = write(*follower);
        continue;
      }
      const Id taken = module_.newId();
      const Id join = module_.newId();
      module_.branch(goesTo(follower->block), taken, join, join);
      module_.beginBlock(taken);
      jumps += closeArm(write(*follower), join);
      module_.beginBlock(join);
    }
    return jumps;
  }

  unsigned closeArm(unsigned jumps, Id join) {
    if (jumps != 0) module_.emitVoid(OpBranch, {join});
    return jumps;
  }

  unsigned openJoin(unsigned jumps, Id join) {
    module_.beginBlock(join);
    if (jumps == 0) module_.emitVoid(OpUnreachable);
    return jumps;
  }

  unsigned writeLoop(Nest& nest) {
    const Id head = module_.newId();
    const Id body = module_.newId();
    Loop own{module_.newId(), module_.newId()};
    const llvm::MDNode* hints = plan_[nest.block].loopHints;
    llvm::SmallVector<spirv::Operand, 4> operands{own.after, own.next};
    if (hints != nullptr) operands.append(loopControlOf(module_, *hints));
    if (operands.size() == 2) operands.emplace_back(spv::LoopControlMask::MaskNone);
    module_.emitVoid(OpBranch, {head});
    module_.beginBlock(head);
    module_.emitVoid(OpLoopMerge, {operands});
    module_.emitVoid(OpBranch, {body});
    module_.beginBlock(body);

    Loop* outer = std::exchange(loop_, &own);
    // What falls out of the body has left an inner loop, for the head of this one or for a block beyond it.
    const unsigned jumps = write(nesting_.of(nest.block));
    const unsigned repeats = std::exchange(nest.arrivals, 0);
    if (repeats != 0 && repeats != jumps) {
      module_.emitVoid(OpBranchConditional, {goesTo(nest.block), own.next, own.after});
    } else if (jumps != 0) {
      module_.emitVoid(OpBranch, {repeats != 0 ? own.next : own.after});
    }
    loop_ = outer;
    module_.beginBlock(own.next);
    module_.emitVoid(OpBranch, {head});
    return openJoin(own.exits + jumps - repeats, own.after);
  }

  unsigned writeBlock(Nest& nest) {
    const llvm::BasicBlock& block = *nest.block;
    for (const llvm::PHINode& phi : block.phis())
      writer_.define(phi, module_.emit(OpLoad, writer_.typeOf(phi), {variableOf(phi)}));
    writer_.writeBody(block);
    const llvm::Instruction& end = *block.getTerminator();
    if (!versioned::isBranch(end) && !llvm::isa<llvm::SwitchInst>(end)) {
      writeTerminator(writer_, end);
      return 0;
    }
    // A phi's variable is set for each way on. The edge that leads there in the end sets it again.
    Arms arms;
    for (const llvm::BasicBlock* target : llvm::successors(&end)) {
      if (!arms.try_emplace(target, module_.newId()).second) continue;
      for (const llvm::PHINode& phi : target->phis())
        module_.emitVoid(OpStore, {variableOf(phi), writer_.operand(phi.getIncomingValueForBlock(&block))});
    }
    if (arms.size() == 1) return jump(nest, arms.front().first);
    const Id join = module_.newId();
    writeChoice(end, arms, join);
    unsigned jumps = 0;
    for (const auto& [target, label] : arms) {
      module_.beginBlock(label);
      jumps += closeArm(jump(nest, target), join);
    }
    return openJoin(jumps, join);
  }

  using Arms = llvm::SmallMapVector<const llvm::BasicBlock*, Id, 2>;

  void writeChoice(const llvm::Instruction& end, const Arms& arms, Id join) {
    const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&end);
    if (choice == nullptr)
      return module_.branch(writer_.operand(versioned::conditionOf(end)), arms.front().second, arms.back().second,
                            join);
    const Value selector = writer_.operand(choice->getCondition());
    llvm::SmallVector<spirv::Operand, 32> operands{selector, arms.lookup(choice->getDefaultDest())};
    for (const auto& entry : choice->cases()) {
      const std::uint64_t bits = entry.getCaseValue()->getZExtValue();
      operands.emplace_back(Literal{static_cast<std::uint32_t>(bits)});
      if (selector.type.width() == 64) operands.emplace_back(Literal{static_cast<std::uint32_t>(bits >> 32)});
      operands.emplace_back(arms.lookup(entry.getCaseSuccessor()));
    }
    module_.emitVoid(OpSelectionMerge, {join, spv::SelectionControlMask::MaskNone});
    module_.emitVoid(OpSwitch, {operands});
  }

  unsigned jump(const Nest& source, const llvm::BasicBlock* block) {
    Nest& target = nesting_.entryOf(block);
    if (&target == source.loop) {
      module_.emitVoid(OpBranch, {loop_->next});
      return 0;
    }
    if (target.isArm && target.parent == &source) return write(target);
    module_.emitVoid(OpStore, {destination(), numberOf(block)});
    ++target.arrivals;
    if (target.loop == source.loop) return 1;
    ++loop_->exits;
    module_.emitVoid(OpBranch, {loop_->after});
    return 0;
  }

  FunctionWriter& writer_;
  spirv::Module& module_;
  BlockPlan& plan_;
  Nesting nesting_;
  Loop* loop_ = nullptr;
  Value destination_;
  llvm::DenseMap<const llvm::PHINode*, Value> phis_;
};

}  // namespace

void writeStructured(FunctionWriter& writer) { StructureWriter(writer).write(); }

}  // namespace ocl2spv::lower
