#include "frontend/inline_functions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <llvm/IR/IRBuilder.h>

namespace ocl2spv::frontend {
namespace {

/// Gives the function's name to one that only calls it, and returns that.
llvm::Function& separateName(llvm::Function& function) {
  llvm::Function* forwarder =
      llvm::Function::Create(function.getFunctionType(), function.getLinkage(), "", function.getParent());
  forwarder->copyAttributesFrom(&function);
  forwarder->takeName(&function);
  function.setName(forwarder->getName() + ".own");
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function.getContext(), "", forwarder));
  llvm::CallInst* call =
      builder.CreateCall(&function, llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(forwarder->args())));
  call->setCallingConv(function.getCallingConv());
  call->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return *forwarder;
}

}  // namespace

void InlineFunctions::note(clang::FunctionDecl& function) {
  if (!function.getLangOpts().GNUInline || !function.isInlined() || !function.doesThisDeclarationHaveABody() ||
      function.hasAttr<clang::DeviceKernelAttr>() || function.hasAttr<clang::GNUInlineAttr>() ||
      !function.isExternallyVisible()) {
    return;
  }
  const bool isExtern = function.getStorageClass() == clang::SC_Extern;
  if (isExtern) function.setStorageClass(clang::SC_None);
  definitions_.push_back({.declaration = &function, .isExternal = isExtern});
}

void InlineFunctions::classify(clang::CodeGenerator& generator) {
  for (Definition& definition : definitions_) {
    for (const clang::FunctionDecl* other : definition.declaration->redecls())
      definition.isExternal |= !other->isInlineSpecified() || other->getStorageClass() == clang::SC_Extern;
    definition.symbol = generator.GetMangledName(definition.declaration).str();
  }
}

void InlineFunctions::settleLinkage(llvm::Module& module) const {
  for (const Definition& definition : definitions_) {
    llvm::Function* function = module.getFunction(definition.symbol);
    if (function == nullptr || function->isDeclaration() || function->hasLocalLinkage()) continue;
    if (!function->use_empty() && !function->isVarArg()) function = &separateName(*function);
    // A library exports only the first kind.
    function->setLinkage(definition.isExternal ? llvm::GlobalValue::WeakODRLinkage
                                               : llvm::GlobalValue::LinkOnceODRLinkage);
  }
}

}  // namespace ocl2spv::frontend
