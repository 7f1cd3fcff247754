#include "passes/emulate/function_pointers/forwarding.h"

namespace ocl2spv::passes::emulate::pointers {

Function& addDispatcher(const CallInst& call, Type* selector) {
  llvm::SmallVector<Type*> parameters{selector};
  llvm::append_range(parameters, call.getFunctionType()->params());
  return addFunction(*const_cast<llvm::Module*>(call.getModule()),
                     llvm::FunctionType::get(call.getType(), parameters, /*isVarArg=*/false), kDispatcherName);
}

CallInst& forward(llvm::IRBuilder<>& builder, llvm::FunctionCallee callee) {
  Function& function = *builder.GetInsertBlock()->getParent();
  llvm::SmallVector<Value*> arguments;
  unsigned next = function.arg_size() - callee.getFunctionType()->getNumParams();
  for (Type* type : callee.getFunctionType()->params()) {
    // Only pointers and integers of their size can differ.
    Value* given = function.getArg(next++);
    const bool arePointers = type->isPointerTy() && given->getType()->isPointerTy();
    arguments.push_back(arePointers ? builder.CreateAddrSpaceCast(given, type)
                                    : builder.CreateBitOrPointerCast(given, type));
  }
  CallInst* call = builder.CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  if (const auto* named = llvm::dyn_cast<Function>(callee.getCallee()))
    call->setAttributes(named->getAttributes().removeFnAttributes(function.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return *call;
}

void replaceWithDispatch(CallInst& call, Function& dispatcher, Value* selector) {
  llvm::SmallVector<Value*> arguments{selector};
  llvm::append_range(arguments, call.args());
  CallInst* direct = llvm::IRBuilder<>(&call).CreateCall(&dispatcher, arguments);
  direct->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  call.replaceAllUsesWith(direct);
  call.eraseFromParent();
}

}  // namespace ocl2spv::passes::emulate::pointers
