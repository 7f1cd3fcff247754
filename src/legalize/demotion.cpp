#include "legalize/demotion.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ocl2spv::legalize {
namespace {

using llvm::Instruction;

llvm::AllocaInst* variableFor(Instruction& value) {
  llvm::BasicBlock& entry = value.getFunction()->front();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(value.getType());
}

}  // namespace

void demotePhis(llvm::BasicBlock& block) {
  llvm::IRBuilder<> builder(block.getContext());
  for (llvm::PHINode* phi : llvm::to_vector(llvm::make_pointer_range(block.phis()))) {
    llvm::AllocaInst* variable = variableFor(*phi);
    for (const auto [value, from] : llvm::zip(phi->incoming_values(), phi->blocks())) {
      builder.SetInsertPoint(from->getTerminator());
      if (!llvm::isa<llvm::UndefValue>(value)) builder.CreateStore(value, variable);
    }
    builder.SetInsertPoint(&block, block.getFirstNonPHIIt());
    phi->replaceAllUsesWith(builder.CreateLoad(phi->getType(), variable));
    phi->eraseFromParent();
  }
}

void restoreDominance(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  llvm::MapVector<Instruction*, llvm::SmallVector<llvm::Use*>> cutOff;
  for (Instruction& instruction : llvm::instructions(function)) {
    for (llvm::Use& use : instruction.uses()) {
      if (!dominators.dominates(&instruction, use)) cutOff[&instruction].push_back(&use);
    }
  }
  llvm::IRBuilder<> builder(function.getContext());
  for (const auto& [definition, uses] : cutOff) {
    llvm::AllocaInst* variable = variableFor(*definition);
    builder.SetInsertPoint(*definition->getInsertionPointAfterDef());
    builder.CreateStore(definition, variable);
    // A phi must have one value for all the edges from a block.
    llvm::DenseMap<Instruction*, llvm::Value*> loads;
    for (llvm::Use* use : uses) {
      auto* place = llvm::cast<Instruction>(use->getUser());
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(place)) place = phi->getIncomingBlock(*use)->getTerminator();
      builder.SetInsertPoint(place);
      llvm::Value*& load = loads[place];
      if (load == nullptr) load = builder.CreateLoad(definition->getType(), variable);
      use->set(load);
    }
  }
}

}  // namespace ocl2spv::legalize
