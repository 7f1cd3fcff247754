#include "passes/workarounds/passes.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace ocl2spv::passes::workarounds {
namespace {

Type* wrappedType(Type* type) { return type->isArrayTy() ? llvm::StructType::get(type) : type; }

Value* wrapped(llvm::IRBuilder<>& builder, Value* value) {
  if (!value->getType()->isArrayTy()) return value;
  return builder.CreateInsertValue(llvm::PoisonValue::get(wrappedType(value->getType())), value, 0);
}

void wrapArrays(Function& old) {
  for (Use* result : resultsOf(old)) {
    llvm::IRBuilder<> builder(llvm::cast<Instruction>(result->getUser()));
    result->set(wrapped(builder, *result));
  }
  const auto parameter = [](llvm::IRBuilder<>& builder, Argument& before) {
    Value* after = builder.GetInsertBlock()->getParent()->getArg(before.getArgNo());
    return before.getType()->isArrayTy() ? builder.CreateExtractValue(after, 0) : after;
  };
  const auto arguments = [](llvm::IRBuilder<>& builder, llvm::SmallVector<Value*>& given) {
    for (Value*& argument : given) argument = wrapped(builder, argument);
  };
  const auto result = [](llvm::IRBuilder<>& builder, CallInst& call) { return builder.CreateExtractValue(&call, 0); };
  Conversions convert{parameter, arguments};
  if (old.getReturnType()->isArrayTy()) convert.result = result;
  const auto parameters = llvm::map_to_vector(old.getFunctionType()->params(), wrappedType);
  changeSignature(old, llvm::FunctionType::get(wrappedType(old.getReturnType()), parameters, false), convert);
}

}  // namespace

void wrapArraysInSignatures(Job& job) {
  const auto hasArray = [](const Function& function) {
    return llvm::any_of(function.getFunctionType()->subtypes(), [](const Type* type) { return type->isArrayTy(); });
  };
  for (Function* helper : helpersToChange(job.module, hasArray)) wrapArrays(*helper);
}

}  // namespace ocl2spv::passes::workarounds
