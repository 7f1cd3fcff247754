#include "legalize/calls.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "mangle/signature.h"
#include "support/decoration_metadata.h"

#include <string>

namespace ocl2spv::legalize {
namespace {

llvm::Function& declareVariant(llvm::Module& module, llvm::StringRef symbol, llvm::FunctionType* type) {
  const std::string stem = std::string(mangle::withoutVariant(symbol)) + std::string(mangle::kVariantMark);
  for (unsigned number = 0;; ++number) {
    llvm::Value* callee = module.getOrInsertFunction(stem + std::to_string(number), type).getCallee();
    auto* function = llvm::dyn_cast<llvm::Function>(callee);
    if (function == nullptr || !function->isDeclaration() || function->getFunctionType() != type) continue;
    function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    return *function;
  }
}

}  // namespace

llvm::SmallVector<llvm::CallInst*> directCalls(const llvm::Function& function) {
  llvm::SmallVector<llvm::CallInst*> calls;
  for (const llvm::Use& use : function.uses()) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
    if (call != nullptr && call->isCallee(&use) && call->getCalledFunction() != nullptr) calls.push_back(call);
  }
  return calls;
}

llvm::Function& separateBody(llvm::Function& function) {
  llvm::Function* body = llvm::Function::Create(function.getFunctionType(), llvm::GlobalValue::InternalLinkage,
                                                function.getAddressSpace(), function.getName() + ".body");
  function.getParent()->getFunctionList().insert(function.getIterator(), body);
  body->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  body->setAttributes(function.getAttributes());
  body->removeFnAttr(kPointedTo);
  body->removeFnAttr(kReferencedIndirectly);
  body->setSubprogram(function.getSubprogram());
  body->setMetadata(kParameterDecorationsKind, function.getMetadata(kParameterDecorationsKind));
  function.setSubprogram(nullptr);
  body->splice(body->begin(), &function);
  llvm::SmallVector<llvm::Value*> arguments;
  for (auto [outer, inner] : llvm::zip(function.args(), body->args())) {
    inner.setName(outer.getName());
    outer.replaceAllUsesWith(&inner);
    arguments.push_back(&outer);
  }

  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function.getContext(), "", &function));
  llvm::CallInst* forwarded = builder.CreateCall(&function, arguments);
  forwarded->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  builder.CreateRet(forwarded->getType()->isVoidTy() ? nullptr : forwarded);
  for (llvm::CallInst* call : directCalls(function)) {
    call->setCalledFunction(body);
    call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
  return *body;
}

llvm::Function& changeType(llvm::Function& function, llvm::FunctionType* type) {
  auto* fresh = llvm::Function::Create(type, function.getLinkage(), function.getAddressSpace());
  function.getParent()->getFunctionList().insert(function.getIterator(), fresh);
  fresh->copyAttributesFrom(&function);
  fresh->copyMetadata(&function, 0);
  fresh->takeName(&function);
  fresh->stealArgumentListFrom(function);
  fresh->splice(fresh->begin(), &function);
  function.replaceAllUsesWith(fresh);
  function.eraseFromParent();
  return *fresh;
}

void redeclareCallee(llvm::CallInst& call) {
  const llvm::Function& old = *call.getCalledFunction();
  llvm::SmallVector<llvm::Type*> parameters;
  for (unsigned i = 0; i < old.arg_size(); ++i) parameters.push_back(call.getArgOperand(i)->getType());
  auto* type = llvm::FunctionType::get(call.getType(), parameters, old.isVarArg());
  if (type == old.getFunctionType()) return;
  if (old.isIntrinsic()) {
    llvm::SmallVector<llvm::Type*> overloads;
    llvm::Intrinsic::getIntrinsicSignature(old.getIntrinsicID(), type, overloads);
    call.setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(call.getModule(), old.getIntrinsicID(), overloads));
    return;
  }
  llvm::Function& variant = declareVariant(*call.getModule(), old.getName(), type);
  variant.setAttributes(old.getAttributes());
  call.setCalledFunction(&variant);
}

llvm::CallInst* callOfVariant(llvm::Module& module, llvm::StringRef symbol, llvm::Type* result,
                              llvm::ArrayRef<llvm::Value*> arguments) {
  const auto parameters = llvm::map_to_vector(arguments, [](llvm::Value* argument) { return argument->getType(); });
  auto* call = llvm::CallInst::Create(
      &declareVariant(module, symbol, llvm::FunctionType::get(result, parameters, /*isVarArg=*/false)), arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return call;
}

}  // namespace ocl2spv::legalize
