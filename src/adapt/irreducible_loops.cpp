// All edges to the entries of a cycle go to a new header instead, which switches on where they led. No value loses the
// dominance of its uses, since each entry could be reached from outside before. LLVM's FixIrreducible takes no switch.
#include "adapt/irreducible_loops.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/IRBuilder.h>

#include <utility>
#include <vector>

#include "adapt/reducibility.h"
#include "legalize/blocks.h"

namespace ocl2spv::adapt {
namespace {

using llvm::BasicBlock;
using llvm::PHINode;

constexpr const char* kGrowing = "a loop with several entries";

class CommonHeader {
 public:
  CommonHeader(llvm::ArrayRef<BasicBlock*> entries, Budget& budget)
      : header_(BasicBlock::Create(entries.front()->getContext(), "", entries.front()->getParent())),
        builder_(header_),
        choice_(builder_.CreatePHI(builder_.getInt32Ty(), 0)) {
    for (const auto [number, entry] : llvm::enumerate(entries)) takeOver(*entry, builder_.getInt32(number));
    for (const auto& [type, phis] : shared_) {
      budget.charge(phis.size() * choice_->getNumIncomingValues() / 4, kGrowing);
      for (PHINode* phi : phis) complete(*phi);
    }
    llvm::SwitchInst* branch = builder_.CreateSwitch(choice_, entries.front());
    for (const auto [number, entry] : llvm::drop_begin(llvm::enumerate(entries)))
      branch->addCase(builder_.getInt32(number), entry);
  }

 private:
  void takeOver(BasicBlock& entry, llvm::ConstantInt* number) {
    llvm::SmallDenseMap<BasicBlock*, BasicBlock*> bridges;
    for (BasicBlock* from : llvm::to_vector(llvm::predecessors(&entry))) {
      BasicBlock*& bridge = bridges[from];
      if (bridge != nullptr) continue;
      bridge = BasicBlock::Create(entry.getContext(), "", entry.getParent(), header_);
      llvm::BranchInst::Create(header_, bridge);
      from->getTerminator()->replaceSuccessorWith(&entry, bridge);
      from->getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, nullptr);
      choice_->addIncoming(number, bridge);
    }
    // The phis of one entry are dead at the others, so all share those of the header.
    llvm::SmallDenseMap<llvm::Type*, unsigned> taken;
    for (PHINode& phi : llvm::make_early_inc_range(entry.phis())) {
      llvm::SmallVector<PHINode*>& sameType = shared_[phi.getType()];
      const unsigned place = taken[phi.getType()]++;
      if (place == sameType.size()) sameType.push_back(builder_.CreatePHI(phi.getType(), 0));
      llvm::SmallPtrSet<BasicBlock*, 8> seen;
      for (const auto [value, from] : llvm::zip(phi.incoming_values(), phi.blocks())) {
        if (seen.insert(from).second) sameType[place]->addIncoming(value, bridges.lookup(from));
      }
      phi.replaceAllUsesWith(sameType[place]);
      phi.eraseFromParent();
    }
  }

  void complete(PHINode& phi) {
    const llvm::SmallPtrSet<BasicBlock*, 8> supplied(phi.block_begin(), phi.block_end());
    for (BasicBlock* bridge : choice_->blocks()) {
      if (!supplied.contains(bridge)) phi.addIncoming(llvm::PoisonValue::get(phi.getType()), bridge);
    }
  }

  BasicBlock* header_;
  llvm::IRBuilder<> builder_;
  PHINode* choice_;
  llvm::MapVector<llvm::Type*, llvm::SmallVector<PHINode*>> shared_;
};

/// The cycles within these are known only once they have their headers.
void mendOutermostCycles(llvm::Function& function, Budget& budget) {
  budget.charge(function.size(), kGrowing);
  llvm::CycleInfo cycles;
  cycles.compute(function);
  for (auto pending = llvm::to_vector_of<const llvm::Cycle*>(cycles.toplevel_cycles()); !pending.empty();) {
    const llvm::Cycle* cycle = pending.pop_back_val();
    if (cycle->isReducible()) {
      llvm::append_range(pending, cycle->children());
    } else {
      const CommonHeader header(cycle->getEntries(), budget);
    }
  }
}

}  // namespace

void makeLoopsReducible(const Job& job) {
  ReducibilityTest test;
  for (llvm::Function& function : job.module) {
    while (!function.isDeclaration() && !test.isPassedBy(function)) {
      legalize::removeUnreachableBlocks(function);
      mendOutermostCycles(function, job.budget);
    }
  }
}

}  // namespace ocl2spv::adapt
