// A shader has no attribute that copies an argument. And a builtin's instructions reach only memory that has a type.
#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {
namespace {

void copyParameters(Builder& builder, Function& helper) {
  for (Argument& parameter : helper.args()) {
    if (!parameter.hasByValAttr()) continue;
    const Uses uses(llvm::make_pointer_range(parameter.uses()));
    builder.SetInsertPointPastAllocas(&helper);
    Value* copy = copyOfPassed(builder, parameter, &parameter);
    for (Use* use : uses) use->set(copy);
    parameter.removeAttr(llvm::Attribute::ByVal);
    for (CallInst* call : directCalls(helper)) call->removeParamAttr(parameter.getArgNo(), llvm::Attribute::ByVal);
  }
}

void passInVariables(Builder& builder, CallInst& call) {
  for (Use& argument : call.args()) {
    Type* read = call.getParamByValType(argument.getOperandNo());
    Type* written = call.getParamStructRetType(argument.getOperandNo());
    if (read == nullptr && written == nullptr) continue;
    builder.prepareToReplace(call);
    AllocaInst* variable = addTypedVariable(builder, read != nullptr ? read : written);
    if (read != nullptr) {
      builder.CreateStore(builder.CreateLoad(read, argument), variable);
    } else {
      builder.SetInsertPoint(call.getNextNode());
      builder.CreateStore(builder.CreateLoad(written, variable), argument);
    }
    argument = variable;
    redeclareCallee(call);
  }
}

}  // namespace

void spellOutCopies(Job& job) {
  for (Function* function : functionsWhere(job.module, [](const Function& one) { return !one.isIntrinsic(); })) {
    if (isEntryPoint(*function) && !directCalls(*function).empty()) function = &separateBody(*function);
    job.builder.reset();
    if (!function->isDeclaration() && !isKernel(*function)) copyParameters(job.builder, *function);
    const llvm::AttributeList attributes = function->getAttributes();
    if ((attributes.hasAttrSomewhere(llvm::Attribute::ByVal) || function->hasStructRetAttr()) && isBuiltin(*function)) {
      for (CallInst* call : directCalls(*function)) passInVariables(job.builder, *call);
    }
  }
}

}  // namespace ocl2spv::passes::vulkan
