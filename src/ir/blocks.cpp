#include "ir/blocks.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>

namespace ocl2spv::ir {

// LLVM's EliminateUnreachableBlocks costs each start as much as its cloner; see cloning.cpp.
void removeUnreachableBlocks(Function& function) {
  if (function.empty()) return;
  llvm::df_iterator_default_set<BasicBlock*> reached;
  for ([[maybe_unused]] BasicBlock* block : llvm::depth_first_ext(&function, reached)) {
  }
  if (reached.size() == function.size()) return;

  for (BasicBlock& block : function) {
    if (!reached.contains(&block)) {
      block.dropAllReferences();
      continue;
    }
    for (PHINode& phi : block.phis()) {
      phi.removeIncomingValueIf([&](unsigned edge) { return !reached.contains(phi.getIncomingBlock(edge)); });
    }
  }
  for (BasicBlock& block : llvm::make_early_inc_range(function)) {
    if (!reached.contains(&block)) block.eraseFromParent();
  }
}

llvm::SmallVector<Instruction*> repeatInArms(Instruction& instruction, Value* selector,
                                             llvm::ArrayRef<unsigned> cases) {
  if (cases.size() == 1) return {&instruction};
  BasicBlock* head = instruction.getParent();
  BasicBlock* join = head->splitBasicBlock(&instruction);
  head->getTerminator()->eraseFromParent();
  llvm::IRBuilder<> builder(&instruction);
  PHINode* result = nullptr;
  if (!instruction.use_empty()) {
    result = PHINode::Create(instruction.getType(), cases.size(), "", join->begin());
    instruction.replaceAllUsesWith(result);
  }

  llvm::SmallVector<Instruction*> copies;
  while (copies.size() < cases.size()) {
    builder.SetInsertPoint(BasicBlock::Create(head->getContext(), "", head->getParent(), join));
    copies.push_back(builder.Insert(instruction.clone()));
    if (!instruction.isTerminator()) builder.CreateBr(join);
    if (result != nullptr) result->addIncoming(copies.back(), builder.GetInsertBlock());
  }
  builder.SetInsertPoint(head);
  llvm::SwitchInst* choice = builder.CreateSwitch(selector, copies.back()->getParent(), cases.size() - 1);
  for (const auto [value, copy] : llvm::zip(cases.drop_back(), copies)) {
    choice->addCase(builder.getInt32(value), copy->getParent());
  }
  if (instruction.isTerminator()) {
    join->eraseFromParent();
  } else {
    instruction.eraseFromParent();
  }
  return copies;
}

}  // namespace ocl2spv::ir
