#include "passes/workarounds/passes.h"

#include <array>
#include <iterator>

namespace ocl2spv::passes::workarounds {
namespace {

/// Follows the addresses of a function's variables forwards. Each value is visited once.
class MergedVariables {
 public:
  explicit MergedVariables(Function& function) : isUnoptimised_(function.hasOptNone()) {
    for (Instruction& instruction : function.front()) {
      auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
      if (variable != nullptr && variable->isStaticAlloca()) follow(*variable);
    }
  }

  [[nodiscard]] llvm::ArrayRef<AllocaInst*> all() const { return merged_.getArrayRef(); }

 private:
  using Origins = llvm::DenseMap<const Value*, AllocaInst*>;

  void follow(AllocaInst& variable) {
    for (llvm::SmallVector<Value*> pending{&variable}; !pending.empty();) {
      for (const Use& use : pending.pop_back_val()->uses()) {
        llvm::User* user = use.getUser();
        // Unoptimised code chooses by way of a variable, which the driver makes a phi of.
        if (auto* store = llvm::dyn_cast<StoreInst>(user); store != nullptr && use.getOperandNo() == 0) {
          if (!isUnoptimised_ || !arrives(*store->getPointerOperand(), variable, holders_)) continue;
          llvm::copy_if(store->getPointerOperand()->users(), std::back_inserter(pending), llvm::IsaPred<LoadInst>);
        } else if (isDerived(user, kWithinFunction) && arrives(*user, variable, origins_)) {
          pending.push_back(user);
        }
      }
    }
  }

  /// Whether the variable is the first to get there.
  bool arrives(const Value& place, AllocaInst& variable, Origins& origins) {
    const auto [known, isNew] = origins.try_emplace(&place, &variable);
    if (known->second != &variable) merged_.insert_range(std::array{known->second, &variable});
    return isNew;
  }

  bool isUnoptimised_;
  Origins origins_;
  Origins holders_;  ///< By the memory that an address is stored in.
  llvm::SetVector<AllocaInst*> merged_;
};

}  // namespace

void pinMergedVariables(Job& job) {
  for (Function& function : job.module) {
    if (function.isDeclaration()) continue;
    const MergedVariables merged(function);
    if (merged.all().size() < 2) continue;
    Builder& builder = job.builder;
    AllocaInst* slot = addVariable(function, builder.getPtrTy());
    for (AllocaInst* variable : merged.all()) {
      builder.SetInsertPoint(variable->getNextNode());
      builder.CreateStore(variable, slot, /*isVolatile=*/true);
    }
  }
}

}  // namespace ocl2spv::passes::workarounds
