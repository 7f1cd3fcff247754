// A phi with more edges than one instruction of SPIR-V can hold becomes a phi of phis: groups of predecessors first
// meet in blocks of their own.

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

/// For each old predecessor, the block that it branches to now.
using Meetings = llvm::DenseMap<BasicBlock*, BasicBlock*>;

/// A predecessor has one edge for each switch case that leads here, and all of them go to the same group.
Meetings groupPredecessors(Builder& builder, PHINode& phi) {
  llvm::MapVector<BasicBlock*, unsigned> edgeCounts;
  for (BasicBlock* predecessor : phi.blocks()) ++edgeCounts[predecessor];

  Meetings meetings;
  unsigned room = 0;
  for (const auto& [predecessor, edges] : edgeCounts) {
    if (edges > room) {
      builder.SetInsertPoint(builder.newBlock());
      builder.CreateBr(phi.getParent());
      room = kMostPhiEdges;
    }
    room -= edges;
    meetings[predecessor] = builder.GetInsertBlock();
    predecessor->getTerminator()->replaceSuccessorWith(phi.getParent(), builder.GetInsertBlock());
  }
  return meetings;
}

PHINode* split(Builder& builder, PHINode& phi, const Meetings& meetings) {
  builder.prepareToReplace(phi);
  PHINode* whole = builder.CreatePHI(phi.getType(), 2);
  llvm::SmallDenseMap<BasicBlock*, PHINode*> parts;
  for (unsigned edge = 0; edge < phi.getNumIncomingValues(); ++edge) {
    BasicBlock* meeting = meetings.lookup(phi.getIncomingBlock(edge));
    PHINode*& part = parts[meeting];
    if (part == nullptr) {
      builder.SetInsertPoint(meeting->getTerminator());
      part = builder.CreatePHI(phi.getType(), 2);
      whole->addIncoming(part, meeting);
    }
    part->addIncoming(phi.getIncomingValue(edge), phi.getIncomingBlock(edge));
  }
  return whole;
}

}  // namespace

void splitLongPhis(FunctionJob& job) {
  // The phis of one block come one after the other, and share its groups.
  const BasicBlock* grouped = nullptr;
  Meetings meetings;
  job.replaceEach(kLongPhis, [&](Instruction& instruction) {
    auto& phi = llvm::cast<PHINode>(instruction);
    if (phi.getParent() != grouped) meetings = groupPredecessors(job.builder, phi);
    grouped = phi.getParent();
    return split(job.builder, phi, meetings);
  });
}

}  // namespace ocl2spv::passes::legalize
