#include "passes/emulate/function_pointers/forwarding.h"

namespace ocl2spv::passes::emulate::pointers {

llvm::Function& addDispatcher(const llvm::CallInst& call, llvm::Type* selector) {
  llvm::SmallVector<llvm::Type*> parameters{selector};
  llvm::append_range(parameters, call.getFunctionType()->params());
  return addFunction(*const_cast<llvm::Module*>(call.getModule()),
                     llvm::FunctionType::get(call.getType(), parameters, /*isVarArg=*/false), kDispatcherName);
}

llvm::CallInst& forward(llvm::IRBuilder<>& builder, llvm::FunctionCallee callee) {
  llvm::Function& function = *builder.GetInsertBlock()->getParent();
  llvm::SmallVector<llvm::Value*> arguments;
  unsigned next = function.arg_size() - callee.getFunctionType()->getNumParams();
  for (llvm::Type* type : callee.getFunctionType()->params()) {
    // Only pointers and integers of their size can differ.
    llvm::Value* given = function.getArg(next++);
    const bool arePointers = type->isPointerTy() && given->getType()->isPointerTy();
    arguments.push_back(arePointers ? builder.CreateAddrSpaceCast(given, type)
                                    : builder.CreateBitOrPointerCast(given, type));
  }
  llvm::CallInst* call = builder.CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  if (const auto* named = llvm::dyn_cast<llvm::Function>(callee.getCallee()))
    call->setAttributes(named->getAttributes().removeFnAttributes(function.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return *call;
}

void replaceWithDispatch(llvm::CallInst& call, llvm::Function& dispatcher, llvm::Value* selector) {
  llvm::SmallVector<llvm::Value*> arguments{selector};
  llvm::append_range(arguments, call.args());
  llvm::CallInst* direct = llvm::IRBuilder<>(&call).CreateCall(&dispatcher, arguments);
  direct->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  call.replaceAllUsesWith(direct);
  call.eraseFromParent();
}

}  // namespace ocl2spv::passes::emulate::pointers
