#include "legalize/calls.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "support/decoration_metadata.h"

namespace ocl2spv::legalize {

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

}  // namespace ocl2spv::legalize
