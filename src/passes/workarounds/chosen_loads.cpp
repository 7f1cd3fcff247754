#include "passes/workarounds/passes.h"

namespace ocl2spv::passes::workarounds {

void repeatChosenLoads(Job& job) {
  // No driver with the fault can load a module that keeps its generic pointers.
  if (job.sights.genericPointers && job.rules.allowsCapability(spv::Capability::GenericPointer)) return;
  llvm::SmallVector<Value*> chosen;
  const Type* privatePointer = job.builder.getPtrTy(kPrivateSpace);
  for (Function& function : job.module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      if (instruction.getType() == privatePointer && !llvm::isa<AllocaInst, llvm::GetElementPtrInst>(instruction))
        chosen.push_back(&instruction);
    }
  }
  for (const Use* use : followOnward(chosen, kOffsets | kParameters).ends) {
    if (auto* load = llvm::dyn_cast<LoadInst>(use->getUser())) load->setVolatile(true);
    auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(use->getUser());
    if (copy != nullptr && use == &copy->getRawSourceUse()) copy->setVolatile(job.builder.getTrue());
  }
}

}  // namespace ocl2spv::passes::workarounds
