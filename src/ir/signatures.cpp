#include "ir/signatures.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/AttributeMask.h>

#include "ir/calls.h"
#include "ir/decorations.h"

namespace ocl2spv::ir {
namespace {

llvm::AttributeList attributesFor(llvm::FunctionType* type, llvm::AttributeList attributes) {
  using llvm::AttributeFuncs::typeIncompatible;
  llvm::LLVMContext& context = type->getContext();
  attributes =
      attributes.removeRetAttributes(context, typeIncompatible(type->getReturnType(), attributes.getRetAttrs()));
  for (unsigned index = 0; index < type->getNumParams(); ++index) {
    llvm::AttributeMask unfit = typeIncompatible(type->getParamType(index), attributes.getParamAttrs(index));
    if (type->getParamType(index) != type->getReturnType()) unfit.addAttribute(llvm::Attribute::Returned);
    attributes = attributes.removeParamAttributes(context, index, unfit);
  }
  if (type->isVarArg()) return attributes;
  for (unsigned index = type->getNumParams(); index + 2 < attributes.getNumAttrSets(); ++index)
    attributes = attributes.removeParamAttributes(context, index);
  return attributes;
}

CallInst& callWith(CallInst& old, Function& callee, llvm::ArrayRef<Value*> arguments) {
  if (arguments.size() == old.arg_size()) {
    for (const auto [use, argument] : llvm::zip(old.args(), arguments)) use = argument;
    old.setCalledFunction(&callee);
    old.setAttributes(attributesFor(callee.getFunctionType(), old.getAttributes()));
    old.mutateType(callee.getReturnType());
    return old;
  }
  CallInst* call = CallInst::Create(&callee, arguments, "", old.getIterator());
  call->setCallingConv(old.getCallingConv());
  call->copyIRFlags(&old);
  call->copyMetadata(old);
  call->takeName(&old);
  old.replaceAllUsesWith(call);
  old.eraseFromParent();
  return *call;
}

void convertCall(CallInst& old, Function& callee, const Conversions& convert) {
  llvm::IRBuilder<> builder(&old);
  llvm::SmallVector<Value*> arguments(old.args());
  if (convert.arguments) convert.arguments(builder, arguments);
  const unsigned given = convert.arguments ? callee.arg_size() : old.getFunctionType()->getNumParams();
  for (unsigned i = given; i < callee.arg_size(); ++i)
    arguments.insert(arguments.begin() + i, llvm::PoisonValue::get(callee.getArg(i)->getType()));
  CallInst& call = callWith(old, callee, arguments);
  if (!convert.result) return;
  const llvm::SmallVector<Use*> uses(llvm::make_pointer_range(call.uses()));
  if (call.isUsedByMetadata()) llvm::ValueAsMetadata::handleDeletion(&call);
  builder.SetInsertPoint(call.getNextNode());
  Value* result = convert.result(builder, call);
  for (Use* use : uses) use->set(result);
}

}  // namespace

llvm::FunctionType* signatureOf(Type* result, llvm::ArrayRef<Value*> arguments) {
  const auto parameters = llvm::map_to_vector(arguments, [](const Value* argument) { return argument->getType(); });
  return llvm::FunctionType::get(result, parameters, /*isVarArg=*/false);
}

Function& addFunction(llvm::Module& module, llvm::FunctionType* type, const llvm::Twine& name) {
  Function* function = Function::Create(type, llvm::GlobalValue::InternalLinkage, name, module);
  function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  BasicBlock::Create(module.getContext(), "", function);
  return *function;
}

Function& succeed(Function& old, llvm::FunctionType* type) {
  Function* fresh = Function::Create(type, old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), fresh);
  fresh->copyAttributesFrom(&old);
  fresh->setAttributes(attributesFor(type, old.getAttributes()));
  fresh->setComdat(old.getComdat());
  fresh->copyMetadata(&old, 0);
  old.clearMetadata();
  fresh->takeName(&old);
  fresh->splice(fresh->begin(), &old);
  old.replaceAllUsesWith(fresh);
  return *fresh;
}

Function& changeSignature(Function& old, llvm::FunctionType* type, const Conversions& convert) {
  const Calls calls = directCalls(old);
  Function& fresh = succeed(old, type);
  llvm::IRBuilder<> builder(old.getContext());
  if (!fresh.empty()) builder.SetInsertPointPastAllocas(&fresh);
  builder.SetCurrentDebugLocation({});
  for (Argument& before : old.args()) {
    Value* after = convert.parameter ? convert.parameter(builder, before) : fresh.getArg(before.getArgNo());
    if (before.hasName()) after->takeName(&before);
    before.mutateType(after->getType());
    before.replaceAllUsesWith(after);
  }
  for (CallInst* call : calls) convertCall(*call, fresh, convert);
  old.eraseFromParent();
  return fresh;
}

Function& appendParameters(Function& old, llvm::ArrayRef<Type*> types) {
  llvm::SmallVector<Type*> parameters(old.getFunctionType()->params());
  llvm::append_range(parameters, types);
  return changeSignature(old, llvm::FunctionType::get(old.getReturnType(), parameters, old.isVarArg()));
}

Function& separateBody(Function& function) {
  Function* body = Function::Create(function.getFunctionType(), llvm::GlobalValue::InternalLinkage,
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
  llvm::SmallVector<Value*> arguments;
  for (auto [outer, inner] : llvm::zip(function.args(), body->args())) {
    inner.setName(outer.getName());
    outer.replaceAllUsesWith(&inner);
    arguments.push_back(&outer);
  }

  llvm::IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  CallInst* forwarded = builder.CreateCall(&function, arguments);
  forwarded->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  builder.CreateRet(forwarded->getType()->isVoidTy() ? nullptr : forwarded);
  for (CallInst* call : directCalls(function)) {
    call->setCalledFunction(body);
    call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
  return *body;
}

llvm::SmallVector<Function*> helpersToChange(llvm::Module& module, bool (*isUnfit)(const Function&)) {
  llvm::SmallVector<Function*> helpers;
  for (Function& function : module) {
    if (function.isDeclaration() || function.isVarArg() || !isUnfit(function)) continue;
    function.removeDeadConstantUsers();
    if (!isCalledFromOutside(function) && !function.hasAddressTaken()) {
      helpers.push_back(&function);
    } else if (!directCalls(function).empty()) {
      helpers.push_back(&separateBody(function));
    }
  }
  return helpers;
}

}  // namespace ocl2spv::ir
