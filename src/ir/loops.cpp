// All edges to the entries of a cycle go to a new header instead, which switches on where they led. No value loses the
// dominance of its uses, since each entry could be reached from outside before. LLVM's FixIrreducible takes no switch.
//
// Cycles may nest as deep as the function is long. Below a fixed depth, a whole nest becomes one loop, which keeps the
// time linear. Its values then travel in variables.
#include "ir/loops.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>

#include <iterator>
#include <vector>

#include "ir/blocks.h"
#include "ir/variables.h"
#include "support/components.h"

namespace ocl2spv::ir {
namespace {

constexpr const char* kGrowing = "a loop with several entries";
constexpr unsigned kDeepest = 8;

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
  void takeOver(BasicBlock& entry, ConstantInt* number) {
    llvm::SmallDenseMap<BasicBlock*, BasicBlock*> bridges;
    for (BasicBlock* from : llvm::to_vector(llvm::predecessors(&entry))) {
      BasicBlock*& bridge = bridges[from];
      if (bridge != nullptr) continue;
      bridge = BasicBlock::Create(entry.getContext(), "", entry.getParent(), header_);
      versioned::Jump::Create(header_, bridge);
      from->getTerminator()->replaceSuccessorWith(&entry, bridge);
      from->getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, nullptr);
      choice_->addIncoming(number, bridge);
    }
    // The phis of one entry are dead at the others, so all share those of the header.
    llvm::SmallDenseMap<Type*, unsigned> taken;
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
  llvm::MapVector<Type*, llvm::SmallVector<PHINode*>> shared_;
};

class Mender {
 public:
  explicit Mender(Budget& budget) : budget_(budget) {}

  void mend(Function& function) {
    removeUnreachableBlocks(function);
    const llvm::ReversePostOrderTraversal<Function*> order(&function);
    mendCyclesAmong(Blocks(order.begin(), order.end()), 0);
    if (hasFlattened_) restoreDominance(function);
  }

 private:
  using Blocks = std::vector<BasicBlock*>;
  using Numbers = llvm::DenseMap<const BasicBlock*, std::size_t>;

  static Numbers numbersOf(const Blocks& blocks) {
    Numbers numbers;
    for (const BasicBlock* block : blocks) numbers.try_emplace(block, numbers.size());
    return numbers;
  }

  /// Each cycle keeps the order of `blocks`.
  static std::vector<Blocks> cyclesAmong(const Blocks& blocks) {
    const Numbers numbers = numbersOf(blocks);
    Graph<std::size_t> graph;
    for (std::size_t number = 0; number < blocks.size(); ++number) graph.add(number);
    for (const BasicBlock* block : blocks) {
      for (const BasicBlock* next : llvm::successors(block)) {
        if (numbers.contains(next)) graph.addEdge(numbers.at(block), numbers.at(next));
      }
    }
    std::vector<Blocks> cycles;
    graph.forEachComponent([&](std::vector<std::size_t> members, bool /*isCycle*/) {
      if (members.size() == 1) return;
      llvm::sort(members);
      cycles.emplace_back();
      for (const std::size_t member : members) cycles.back().push_back(blocks[member]);
    });
    return cycles;
  }

  void mendCyclesAmong(const Blocks& blocks, unsigned depth) {  // NOLINT(misc-no-recursion): kDeepest bounds it.
    budget_.charge(blocks.size() / 4, kGrowing);
    const bool flattens = depth == kDeepest;
    for (Blocks& cycle : cyclesAmong(blocks)) {
      const Numbers numbers = numbersOf(cycle);
      Blocks entries;
      llvm::copy_if(cycle, std::back_inserter(entries), [&](const BasicBlock* block) {
        return llvm::any_of(llvm::predecessors(block), [&](const BasicBlock* from) {
          return !numbers.contains(from) || (flattens && numbers.at(from) >= numbers.at(block));
        });
      });
      if (entries.size() == 1) {
        std::erase(cycle, entries.front());
      } else {
        // The phis of a flattened loop's header live on while the others are passed.
        if (flattens) llvm::for_each(entries, [](BasicBlock* entry) { demotePhis(*entry); });
        hasFlattened_ |= flattens;
        const CommonHeader header(entries, budget_);
      }
      if (!flattens) mendCyclesAmong(cycle, depth + 1);
    }
  }

  Budget& budget_;
  bool hasFlattened_ = false;
};

}  // namespace

void makeReducible(Function& function, Budget& budget, ReducibilityTest& test) {
  if (!function.isDeclaration() && !test.isPassedBy(function)) Mender(budget).mend(function);
}

}  // namespace ocl2spv::ir
