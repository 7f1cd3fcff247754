#include "legalize/extra_parameters.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {
namespace {

void replaceCall(llvm::CallInst& call, llvm::Function& callee, llvm::ArrayRef<llvm::Value*> extras) {
  llvm::SmallVector<llvm::Value*> arguments(call.args());
  arguments.insert(arguments.begin() + call.getFunctionType()->getNumParams(), extras.begin(), extras.end());
  llvm::SmallVector<llvm::OperandBundleDef> bundles;
  call.getOperandBundlesAsDefs(bundles);
  llvm::CallInst* longer = llvm::CallInst::Create(&callee, arguments, bundles, "", call.getIterator());
  longer->setCallingConv(call.getCallingConv());
  longer->setAttributes(call.getAttributes());
  longer->copyIRFlags(&call);
  longer->copyMetadata(call);
  longer->takeName(&call);
  call.replaceAllUsesWith(longer);
  call.eraseFromParent();
}

}  // namespace

llvm::Function* appendParameters(llvm::Function& function, llvm::ArrayRef<llvm::Type*> types) {
  llvm::SmallVector<llvm::Type*> parameters(function.getFunctionType()->params());
  llvm::append_range(parameters, types);
  auto* signature = llvm::FunctionType::get(function.getReturnType(), parameters, function.isVarArg());
  llvm::Function* longer = llvm::Function::Create(signature, function.getLinkage(), function.getAddressSpace());
  function.getParent()->getFunctionList().insert(function.getIterator(), longer);
  longer->copyAttributesFrom(&function);
  longer->setComdat(function.getComdat());
  longer->copyMetadata(&function, 0);
  longer->takeName(&function);
  longer->splice(longer->begin(), &function);
  for (auto [before, after] : llvm::zip(function.args(), longer->args())) {
    after.takeName(&before);
    before.replaceAllUsesWith(&after);
  }

  llvm::SmallVector<llvm::CallInst*> calls;
  for (const llvm::Use& use : function.uses()) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
    if (call != nullptr && call->isCallee(&use) && call->getCalledFunction() != nullptr) calls.push_back(call);
  }
  llvm::SmallVector<llvm::Value*> extras;
  for (llvm::Type* type : types) extras.push_back(llvm::PoisonValue::get(type));
  for (llvm::CallInst* call : calls) replaceCall(*call, *longer, extras);
  function.replaceAllUsesWith(longer);
  function.eraseFromParent();
  return longer;
}

}  // namespace ocl2spv::legalize
