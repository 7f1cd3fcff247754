#include "legalize/extra_parameters.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "legalize/calls.h"

namespace ocl2spv::legalize {
namespace {

using CallRewrite = llvm::function_ref<llvm::Value*(llvm::CallInst&)>;

llvm::AttributeList withoutResult(llvm::LLVMContext& context, llvm::AttributeList attributes) {
  if (unsigned index = 0; attributes.hasAttrSomewhere(llvm::Attribute::Returned, &index)) {
    attributes = attributes.removeAttributeAtIndex(context, index, llvm::Attribute::Returned);
  }
  return attributes.removeAttributesAtIndex(context, llvm::AttributeList::ReturnIndex);
}

void replaceCall(llvm::CallInst& call, llvm::Function& callee, CallRewrite convert) {
  llvm::SmallVector<llvm::Value*> arguments(call.args());
  for (unsigned i = call.getFunctionType()->getNumParams(); i < callee.arg_size(); ++i) {
    arguments.insert(arguments.begin() + i, llvm::PoisonValue::get(callee.getArg(i)->getType()));
  }
  llvm::SmallVector<llvm::OperandBundleDef> bundles;
  call.getOperandBundlesAsDefs(bundles);
  llvm::CallInst* fresh = llvm::CallInst::Create(&callee, arguments, bundles, "", call.getIterator());
  fresh->setCallingConv(call.getCallingConv());
  fresh->setAttributes(convert ? withoutResult(call.getContext(), call.getAttributes()) : call.getAttributes());
  fresh->copyIRFlags(&call);
  fresh->copyMetadata(call);
  fresh->takeName(&call);
  call.replaceAllUsesWith(convert ? convert(*fresh) : fresh);
  call.eraseFromParent();
}

llvm::Function* replaceFunction(llvm::Function& function, llvm::FunctionType* signature, CallRewrite convert) {
  llvm::Function* fresh = llvm::Function::Create(signature, function.getLinkage(), function.getAddressSpace());
  function.getParent()->getFunctionList().insert(function.getIterator(), fresh);
  fresh->copyAttributesFrom(&function);
  fresh->setComdat(function.getComdat());
  fresh->copyMetadata(&function, 0);
  fresh->takeName(&function);
  fresh->splice(fresh->begin(), &function);
  for (auto [before, after] : llvm::zip(function.args(), fresh->args())) {
    after.takeName(&before);
    before.replaceAllUsesWith(&after);
  }
  for (llvm::CallInst* call : directCalls(function)) replaceCall(*call, *fresh, convert);
  function.replaceAllUsesWith(fresh);
  function.eraseFromParent();
  return fresh;
}

}  // namespace

llvm::Function* appendParameters(llvm::Function& function, llvm::ArrayRef<llvm::Type*> types) {
  llvm::SmallVector<llvm::Type*> parameters(function.getFunctionType()->params());
  llvm::append_range(parameters, types);
  return replaceFunction(function, llvm::FunctionType::get(function.getReturnType(), parameters, function.isVarArg()),
                         {});
}

void changeResult(llvm::Function& function, llvm::Type* type, CallRewrite convert) {
  function.setAttributes(withoutResult(function.getContext(), function.getAttributes()));
  replaceFunction(function, llvm::FunctionType::get(type, function.getFunctionType()->params(), function.isVarArg()),
                  convert);
}

}  // namespace ocl2spv::legalize
