#include "legalize/event_lists.h"

#include <llvm/IR/Instructions.h>

namespace ocl2spv::legalize {

void passEventsPrivately(llvm::Module& module) {
  llvm::Function* generic = module.getFunction("_Z17wait_group_eventsiPU3AS49ocl_event");
  if (generic == nullptr || !generic->isDeclaration() || generic->arg_size() != 2) return;
  llvm::Type* privatePointer = llvm::PointerType::getUnqual(module.getContext());
  auto* type =
      llvm::FunctionType::get(generic->getReturnType(), {generic->getArg(0)->getType(), privatePointer}, false);
  constexpr llvm::StringLiteral kName = "_Z17wait_group_eventsiP9ocl_event";
  if (const llvm::GlobalValue* taken = module.getNamedValue(kName)) {
    if (!taken->isDeclaration() || taken->getValueType() != type) return;
  }

  for (llvm::User* user : llvm::make_early_inc_range(generic->users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr || call->getCalledFunction() != generic) continue;
    auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(call->getArgOperand(1));
    if (cast == nullptr || cast->getSrcTy() != privatePointer) continue;
    call->setCalledFunction(module.getOrInsertFunction(kName, type, generic->getAttributes()));
    call->getCalledFunction()->setCallingConv(generic->getCallingConv());
    call->setArgOperand(1, cast->getPointerOperand());
    if (cast->use_empty()) cast->eraseFromParent();
  }
}

}  // namespace ocl2spv::legalize
