#include "adapt/chosen_loads.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ocl2spv::adapt {
namespace {

bool hidesItsVariable(const llvm::Instruction& instruction) {
  return instruction.getType()->isPointerTy() && instruction.getType()->getPointerAddressSpace() == 0 &&
         !llvm::isa<llvm::AllocaInst, llvm::GetElementPtrInst>(instruction);
}

llvm::Argument* parameterOf(const llvm::Use& use) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
  llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && use.getOperandNo() < callee->arg_size() ? callee->getArg(use.getOperandNo()) : nullptr;
}

}  // namespace

void repeatChosenLoads(const Job& job) {
  if (job.rules.allowsCapability(spv::Capability::GenericPointer)) return;
  llvm::SetVector<llvm::Value*> chosen;
  for (llvm::Function& function : job.module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (hidesItsVariable(instruction)) chosen.insert(&instruction);
    }
  }
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    for (const llvm::Use& use : chosen[i]->uses()) {
      llvm::User* user = use.getUser();
      if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
        load->setVolatile(true);
      } else if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(user)) {
        if (&use == &copy->getRawSourceUse()) copy->setVolatile(llvm::ConstantInt::getTrue(copy->getContext()));
      } else if (llvm::isa<llvm::GetElementPtrInst>(user)) {
        chosen.insert(user);
      } else if (llvm::Argument* parameter = parameterOf(use)) {
        chosen.insert(parameter);
      }
    }
  }
}

}  // namespace ocl2spv::adapt
