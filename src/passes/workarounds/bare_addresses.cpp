// A driver's optimiser makes phis of selects, stores and calls too, so an address is hidden wherever it is handed on.
#include "passes/workarounds/passes.h"

namespace ocl2spv::passes::workarounds {
namespace {

bool handsOn(const Use& use) {
  if (definedCallee(use.getUser()) != nullptr)
    return !isCallee(use) && !llvm::cast<CallInst>(use.getUser())->isByValArgument(use.getOperandNo());
  if (const auto* store = llvm::dyn_cast<StoreInst>(use.getUser())) return !isAccess(use) && !store->isVolatile();
  return llvm::isa<PHINode, llvm::SelectInst, llvm::InsertValueInst>(use.getUser());
}

/// The use of the address that this one is made of, by offsets that may turn out to be zero.
Use& baseUseOf(Use& use) {
  constexpr unsigned kMostSteps = 16;
  Use* base = &use;
  for (unsigned step = 0; step < kMostSteps && llvm::isa<llvm::GetElementPtrInst>(base->get()->stripPointerCasts());
       ++step)
    base = llvm::cast<Instruction>(base->get()->stripPointerCasts())->op_begin();
  return *base;
}

bool isAtRisk(const Value& variable, bool isNearBarrier) {
  if (const auto* global = llvm::dyn_cast<GlobalVariable>(&variable)) return global->getAddressSpace() == kLocalSpace;
  const auto* parameter = llvm::dyn_cast<Argument>(&variable);
  return isNearBarrier && (parameter != nullptr ? parameter->hasByValAttr() : llvm::isa<AllocaInst>(variable));
}

Value* hide(Builder& builder, Function& function, Value& variable, unsigned number) {
  builder.reset();
  builder.SetInsertPointPastAllocas(&function);
  if (auto* own = llvm::dyn_cast<AllocaInst>(&variable)) builder.SetInsertPoint(own->getNextNode());
  if (!llvm::isa<GlobalVariable>(variable)) return hidden(builder, &variable);
  // A zero leaves the address the same for all work-items. A shared one would be added after the phi.
  Value* dimensions = builder.callBuiltin(spv::BuiltIn::WorkDim, builder.getInt32Ty(), {});
  return builder.CreatePtrAdd(&variable, builder.CreateAnd(dimensions, 4 * number));
}

}  // namespace

void hideBareAddresses(Job& job) {
  const Functions meeting = withCallers(functionsWhere(job.module, isMeeting));
  for (Function& function : job.module) {
    if (!job.sights.localPointers && !meeting.contains(&function)) continue;
    llvm::MapVector<Value*, Uses> uses;
    for (Instruction& user : llvm::instructions(function)) {
      for (Use& use : user.operands()) {
        if (!use->getType()->isPointerTy() || !handsOn(use)) continue;
        Use& base = baseUseOf(use);
        Value* variable = base->stripPointerCasts();
        if (isAtRisk(*variable, meeting.contains(&function))) uses[variable].push_back(&base);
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
