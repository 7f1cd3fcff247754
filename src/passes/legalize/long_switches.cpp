// A switch with more cases than SPIR-V allows becomes a chain of switches, each the default of the one before.

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

/// For each block that the old switch could reach, the blocks that its edges now come from.
using Edges = llvm::MapVector<BasicBlock*, llvm::SmallVector<BasicBlock*, 1>>;

void updatePhis(BasicBlock* oldSource, const Edges& edges) {
  for (const auto& [target, sources] : edges) {
    for (PHINode& phi : target->phis()) {
      const auto* source = sources.begin();
      for (unsigned edge = 0; edge < phi.getNumIncomingValues(); ++edge) {
        if (phi.getIncomingBlock(edge) == oldSource) phi.setIncomingBlock(edge, *source++);
      }
    }
  }
}

void split(Builder& builder, llvm::SwitchInst& whole) {
  Edges edges;
  llvm::SwitchInst* link = nullptr;
  for (const auto& label : whole.cases()) {
    if (label.getCaseIndex() % kMostSwitchCases == 0) {
      if (link != nullptr) {
        link->setDefaultDest(builder.newBlock());
        builder.SetInsertPoint(link->getDefaultDest());
      }
      link = builder.CreateSwitch(whole.getCondition(), whole.getDefaultDest(), kMostSwitchCases);
    }
    link->addCase(label.getCaseValue(), label.getCaseSuccessor());
    edges[label.getCaseSuccessor()].push_back(builder.GetInsertBlock());
  }
  edges[whole.getDefaultDest()].push_back(builder.GetInsertBlock());
  updatePhis(whole.getParent(), edges);
}

}  // namespace

void splitLongSwitches(FunctionJob& job) {
  job.replaceEach(kLongSwitches, [&](Instruction& instruction) {
    split(job.builder, llvm::cast<llvm::SwitchInst>(instruction));
    return nullptr;
  });
}

}  // namespace ocl2spv::passes::legalize
