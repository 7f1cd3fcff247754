#include "passes/workarounds/passes.h"

namespace ocl2spv::passes::workarounds {
namespace {

bool mayWait(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  return call != nullptr && !call->doesNotAccessMemory() && call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic;
}

/// The values that outlive their run of code without a barrier. A caller or a private variable may keep one too.
llvm::SetVector<Instruction*> lastingValuesOf(Function& function) {
  llvm::DenseMap<const Instruction*, unsigned> runs;
  unsigned run = 0;
  for (const Instruction& instruction : llvm::instructions(function)) {
    runs[&instruction] = run;
    if (instruction.isTerminator() || mayWait(instruction)) ++run;
  }
  llvm::SetVector<Instruction*> lasting;
  for (Instruction& instruction : llvm::instructions(function)) {
    const auto isLater = [&](const Use& use) {
      const auto* user = llvm::cast<Instruction>(use.getUser());
      if (const auto* phi = llvm::dyn_cast<PHINode>(user)) user = phi->getIncomingBlock(use)->getTerminator();
      const auto* store = llvm::dyn_cast<StoreInst>(user);
      return runs.at(user) != runs.at(&instruction) || llvm::isa<llvm::ReturnInst>(user) ||
             (store != nullptr && store->getPointerAddressSpace() == 0);
    };
    if (llvm::any_of(instruction.uses(), isLater)) lasting.insert(&instruction);
  }
  return lasting;
}

/// A variable that a volatile load keeps in memory is filled again even without a barrier.
bool mayLoadAgain(const Function& function) {
  return isMeeting(function) || llvm::any_of(llvm::instructions(function), [](const Instruction& instruction) {
           const auto* load = llvm::dyn_cast<LoadInst>(&instruction);
           return load != nullptr && load->isVolatile() && load->getPointerAddressSpace() == kPrivateSpace &&
                  !load->getType()->isPointerTy();
         });
}

bool readsWhatOthersMayWrite(const LoadInst& load) {
  const Value* object = load.getPointerOperand()->stripInBoundsOffsets();
  if (const auto* buffer = llvm::dyn_cast<Argument>(object)) {
    if (buffer->onlyReadsMemory() && buffer->hasNoAliasAttr()) return false;
  }
  const auto* variable = llvm::dyn_cast<GlobalVariable>(object);
  return (variable == nullptr || !variable->isConstant()) &&
         llvm::is_contained({kGlobalSpace, kLocalSpace, kGenericSpace}, object->getType()->getPointerAddressSpace());
}

}  // namespace

void fixLastingLoads(Job& job) {
  for (Function* function : withCallees(withCallers(functionsWhere(job.module, mayLoadAgain)))) {
    llvm::SetVector<Instruction*> lasting = lastingValuesOf(*function);
    for (std::size_t i = 0; i < lasting.size(); ++i) {
      auto* load = llvm::dyn_cast<LoadInst>(lasting[i]);
      if (load != nullptr && readsWhatOthersMayWrite(*load)) {
        load->setVolatile(true);
      } else if (!llvm::isa<PHINode>(lasting[i])) {
        for (Value* operand : lasting[i]->operand_values()) {
          if (llvm::isa<Instruction>(operand)) lasting.insert(llvm::cast<Instruction>(operand));
        }
      }
    }
  }
}

}  // namespace ocl2spv::passes::workarounds
