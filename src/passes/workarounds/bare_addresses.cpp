// A driver's optimiser makes phis of selects, stores and calls too, so an address is hidden wherever it is handed on.
#include "passes/workarounds/passes.h"

#include <llvm/ADT/MapVector.h>

namespace ocl2spv::passes::workarounds {
namespace {

bool handsOn(const Use& use) {
  if (definedCallee(use.getUser()) != nullptr)
    return !isCallee(use) && !llvm::cast<CallInst>(use.getUser())->isByValArgument(use.getOperandNo());
  if (const auto* store = llvm::dyn_cast<StoreInst>(use.getUser())) return !isAccess(use) && !store->isVolatile();
  return llvm::isa<PHINode, llvm::SelectInst, llvm::InsertValueInst>(use.getUser());
}

Value* hide(Builder& builder, Function& function, Value& variable, unsigned number) {
  // Adding a zero would not do here: a vectoriser may skip the sum when no work-item is active, and still load.
  if (auto* own = llvm::dyn_cast<AllocaInst>(&variable)) {
    builder.SetInsertPoint(own->getNextNode());
    return hidden(builder, own);
  }
  // A zero leaves the address the same for all work-items. A shared one would be added after the phi.
  builder.reset();
  builder.SetInsertPointPastAllocas(&function);
  Value* dimensions = builder.callBuiltin(spv::BuiltIn::WorkDim, builder.getInt32Ty(), {});
  return builder.CreatePtrAdd(&variable, builder.CreateAnd(dimensions, 4 * number));
}

}  // namespace

void hideBareAddresses(Job& job) {
  const Functions meeting = withCallers(functionsWhere(job.module, isMeeting));
  const auto isAtRisk = [&](const Value& variable, Instruction& user) {
    if (const auto* global = llvm::dyn_cast<GlobalVariable>(&variable)) return global->getAddressSpace() == kLocalSpace;
    return llvm::isa<AllocaInst>(variable) &&
           meeting.contains(llvm::isa<CallInst>(user) ? calleeOf(&user) : user.getFunction());
  };
  for (Function& function : job.module) {
    if (!job.sights.localPointers && !meeting.contains(&function)) continue;
    llvm::MapVector<Value*, Uses> uses;
    for (Instruction& user : llvm::instructions(function)) {
      for (Use& use : user.operands()) {
        if (use->getType()->isPointerTy() && handsOn(use) && isAtRisk(*use->stripPointerCasts(), user))
          uses[use->stripPointerCasts()].push_back(&use);
      }
    }
    for (const auto [index, entry] : llvm::enumerate(uses)) {
      Value* address = hide(job.builder, function, *entry.first, index + 1);
      llvm::SmallDenseMap<Type*, Value*> casts;
      for (Use* use : entry.second) {
        Value*& cast = casts[use->get()->getType()];
        if (cast == nullptr) cast = job.builder.CreateAddrSpaceCast(address, use->get()->getType());
        use->set(cast);
      }
    }
  }
}

}  // namespace ocl2spv::passes::workarounds
