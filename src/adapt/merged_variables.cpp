#include "adapt/merged_variables.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ocl2spv::adapt {
namespace {

using llvm::AllocaInst;
using llvm::Instruction;
using llvm::Value;

/// Follows the addresses of a function's variables forwards. Each value is visited once.
class MergedVariables {
 public:
  explicit MergedVariables(llvm::Function& function) : isUnoptimised_(function.hasOptNone()) {
    for (Instruction& instruction : function.front()) {
      auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
      if (variable != nullptr && variable->isStaticAlloca()) follow(*variable);
    }
  }

  [[nodiscard]] llvm::ArrayRef<AllocaInst*> all() const { return merged_.getArrayRef(); }

 private:
  void follow(AllocaInst& variable) {
    for (llvm::SmallVector<Value*> pending{&variable}; !pending.empty();) {
      for (const llvm::Use& use : pending.pop_back_val()->uses()) {
        llvm::User* user = use.getUser();
        // Unoptimised code chooses by way of a variable, which the driver makes a phi of.
        if (isUnoptimised_ && llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 0) merged_.insert(&variable);
        if (!llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::PHINode, llvm::SelectInst>(user))
          continue;
        const auto [known, isNew] = origins_.try_emplace(user, &variable);
        if (isNew) {
          pending.push_back(user);
        } else if (known->second != &variable) {
          merged_.insert(known->second);
          merged_.insert(&variable);
        }
      }
    }
  }

  bool isUnoptimised_;
  llvm::DenseMap<const Value*, AllocaInst*> origins_;
  llvm::SetVector<AllocaInst*> merged_;
};

}  // namespace

void pinMergedVariables(const Job& job) {
  if (!job.sights.privateArrays) return;
  for (llvm::Function& function : job.module) {
    if (function.isDeclaration()) continue;
    const MergedVariables merged(function);
    if (merged.all().size() < 2) continue;
    llvm::IRBuilder<> builder(&function.front(), function.front().begin());
    AllocaInst* slot = builder.CreateAlloca(builder.getPtrTy());
    for (AllocaInst* variable : merged.all()) {
      builder.SetInsertPoint(variable->getNextNode());
      builder.CreateStore(variable, slot, /*isVolatile=*/true);
    }
  }
}

}  // namespace ocl2spv::adapt
