#include "passes/normalize/passes.h"

namespace ocl2spv::passes::normalize {
namespace {

void replaceWithTrap(CallInst& call) {
  llvm::IRBuilder<>(&call).CreateIntrinsic(llvm::Intrinsic::trap, {});
  call.eraseFromParent();
}

/// C++ leaves such a call undefined, and its run-time library, which no device has, only ends the program.
void definePureVirtual(Function* function) {
  if (function == nullptr || !function->isDeclaration()) return;
  function->setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(BasicBlock::Create(function->getContext(), "", function));
  builder.CreateUnreachable();
}

/// (expression, file, line, function), as the C library of Linux has it.
bool isAssertionFailure(const Function& function) {
  const auto isText = [&](unsigned index) { return function.getArg(index)->getType()->isPointerTy(); };
  return function.getReturnType()->isVoidTy() && function.arg_size() == 4 && isText(0) && isText(1) &&
         function.getArg(2)->getType()->isIntegerTy(32) && isText(3);
}

/// At each call, where the strings are still literals, as printf needs them.
void printAndTrap(Function& failure) {
  llvm::Module& module = *failure.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  Function* printf = module.getFunction(builtins::kPrintfSymbol);
  if (printf == nullptr) {
    auto* type = llvm::FunctionType::get(builder.getInt32Ty(), builder.getPtrTy(kConstantSpace), true);
    printf = Function::Create(type, llvm::GlobalValue::ExternalLinkage, builtins::kPrintfSymbol, module);
  }
  if (!printf->isVarArg() || printf->arg_size() != 1 || !printf->getArg(0)->getType()->isPointerTy()) return;
  Type* formatType = printf->getArg(0)->getType();
  const bool isConstant = formatType->getPointerAddressSpace() == kConstantSpace;
  Constant* format = nullptr;
  for (CallInst* call : directCalls(failure)) {
    if (format == nullptr) {
      format = builder.CreateGlobalString("%s:%u: %s: Assertion `%s' failed.\n", "ocl2spv.assertion",
                                          isConstant ? kConstantSpace : kGlobalSpace, &module);
    }
    builder.SetInsertPoint(call);
    builder.CreateCall(printf, {ConstantExpr::getPointerCast(format, formatType), call->getArgOperand(1),
                                call->getArgOperand(2), call->getArgOperand(3), call->getArgOperand(0)});
    replaceWithTrap(*call);
  }
}

}  // namespace

void spellOutTerminations(Job& job) {
  for (CallInst* call : callsThatWrite(job.module, newer::OpAbortKHR)) {
    if (call->getType()->isVoidTy() && !job.rules.grantsCapability(newer::AbortKHR)) replaceWithTrap(*call);
  }
  // Whoever takes the module back to LLVM links a run-time library of their own.
  if (job.options.preserveAuxiliaryData) return;
  definePureVirtual(job.module.getFunction("__cxa_pure_virtual"));
  definePureVirtual(job.module.getFunction("__cxa_deleted_virtual"));
  // No other module can define a hidden symbol, as all of HIP's are.
  Function* failure = job.module.getFunction("__assert_fail");
  if (failure != nullptr && failure->isDeclaration() && isAssertionFailure(*failure) &&
      (!job.isLibrary || failure->hasHiddenVisibility())) {
    printAndTrap(*failure);
  }
}

}  // namespace ocl2spv::passes::normalize
