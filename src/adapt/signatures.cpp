#include "adapt/signatures.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

#include "legalize/calls.h"
#include "legalize/limits.h"
#include "support/decoration_metadata.h"

namespace ocl2spv::adapt {
namespace {

using llvm::Argument;
using llvm::CallInst;
using llvm::Function;
using llvm::Type;
using llvm::Value;

constexpr unsigned kMostPlainParameters = legalize::kMostParameters - 15;
constexpr unsigned kParametersAfterPacking = 128;

/// The functions for which `isUnfit` holds, or their bodies where others depend on the signature.
llvm::SmallVector<Function*> helpersToChange(llvm::Module& module, bool (*isUnfit)(const Function&)) {
  llvm::SmallVector<Function*> helpers;
  for (Function& function : module) {
    if (function.isDeclaration() || function.isVarArg() || !isUnfit(function)) continue;
    function.removeDeadConstantUsers();
    if (!legalize::isCalledFromOutside(function) && !function.hasAddressTaken()) {
      helpers.push_back(&function);
    } else if (!legalize::directCalls(function).empty()) {
      helpers.push_back(&legalize::separateBody(function));
    }
  }
  return helpers;
}

/// A function of the new type that has the old one's name and body. The body still uses the old arguments.
Function& takeOver(Function& old, llvm::FunctionType* type, llvm::AttributeList attributes) {
  Function* fresh = Function::Create(type, old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), fresh);
  fresh->copyAttributesFrom(&old);
  fresh->setAttributes(attributes);
  fresh->copyMetadata(&old, 0);
  fresh->takeName(&old);
  fresh->splice(fresh->begin(), &old);
  llvm::ValueAsMetadata::handleRAUW(&old, fresh);
  return *fresh;
}

CallInst* callInstead(llvm::IRBuilder<>& builder, const CallInst& old, Function& callee,
                      llvm::ArrayRef<Value*> arguments) {
  CallInst* call = builder.CreateCall(&callee, arguments);
  call->setCallingConv(old.getCallingConv());
  call->setAttributes(callee.getAttributes().removeFnAttributes(old.getContext()));
  return call;
}

/// Numbers go first, since rewrites follow pointers better through parameters than through memory.
llvm::SmallVector<bool> chooseToPack(const Function& function) {
  llvm::SmallVector<bool> isPacked(function.arg_size());
  std::size_t left = function.arg_size();
  const auto* decorations = function.getMetadata(kParameterDecorationsKind);
  for (const bool takesPointers : {false, true}) {
    for (const Argument& argument : llvm::reverse(function.args())) {
      const unsigned place = argument.getArgNo();
      // Decorations go by the place of a parameter.
      if (left == kParametersAfterPacking || (decorations != nullptr && place < decorations->getNumOperands())) break;
      if (argument.getType()->isPointerTy() != takesPointers || argument.getType()->isTargetExtTy() ||
          (argument.hasPointeeInMemoryValueAttr() && !argument.hasByValAttr())) {
        continue;
      }
      isPacked[place] = true;
      --left;
    }
  }
  return isPacked;
}

Value* ownCopy(llvm::IRBuilder<>& builder, const Argument& parameter, Value* original) {
  llvm::BasicBlock& entry = *builder.GetInsertBlock();
  Type* type = parameter.getParamByValType();
  llvm::AllocaInst* copy = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
  builder.CreateMemCpy(copy, copy->getAlign(), original, parameter.getParamAlign(),
                       entry.getDataLayout().getTypeAllocSize(type));
  return builder.CreateAddrSpaceCast(copy, parameter.getType());
}

void pack(Function& old) {
  const llvm::SmallVector<bool> isPacked = chooseToPack(old);
  llvm::IRBuilder<> builder(old.getContext());
  llvm::SmallVector<Type*> kept;
  llvm::SmallVector<Type*> members;
  llvm::SmallVector<llvm::AttributeSet> attributes;
  for (const Argument& argument : old.args()) {
    (isPacked[argument.getArgNo()] ? members : kept).push_back(argument.getType());
    if (!isPacked[argument.getArgNo()]) attributes.push_back(argument.getAttributes());
  }
  if (members.empty()) return;
  kept.push_back(builder.getPtrTy());
  llvm::StructType* bundle = llvm::StructType::get(old.getContext(), members);
  Function& fresh = takeOver(old, llvm::FunctionType::get(old.getReturnType(), kept, /*isVarArg=*/false),
                             llvm::AttributeList::get(old.getContext(), old.getAttributes().getFnAttrs(),
                                                      old.getAttributes().getRetAttrs(), attributes));
  fresh.removeFnAttr(llvm::Attribute::Memory);

  builder.SetInsertPointPastAllocas(&fresh);
  builder.SetCurrentDebugLocation({});
  Argument* next = fresh.arg_begin();
  unsigned member = 0;
  for (Argument& argument : old.args()) {
    Value* value = isPacked[argument.getArgNo()] ? nullptr : next++;
    if (value == nullptr) {
      value = builder.CreateLoad(argument.getType(), builder.CreateStructGEP(bundle, fresh.arg_end() - 1, member++));
      if (argument.hasByValAttr()) value = ownCopy(builder, argument, value);
    }
    argument.replaceAllUsesWith(value);
  }
  llvm::DenseMap<Function*, Value*> variables;
  for (CallInst* call : legalize::directCalls(old)) {
    llvm::BasicBlock& entry = call->getFunction()->front();
    Value*& variable = variables[call->getFunction()];
    if (variable == nullptr) variable = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(bundle);
    builder.SetInsertPoint(call);
    llvm::SmallVector<Value*> arguments;
    for (const llvm::Use& argument : call->args()) {
      if (isPacked[argument.getOperandNo()]) {
        const auto place = static_cast<unsigned>(argument.getOperandNo() - arguments.size());
        builder.CreateStore(argument, builder.CreateStructGEP(bundle, variable, place));
      } else {
        arguments.push_back(argument);
      }
    }
    arguments.push_back(variable);
    call->replaceAllUsesWith(callInstead(builder, *call, fresh, arguments));
    call->eraseFromParent();
  }
  old.eraseFromParent();
}

Type* wrappedType(Type* type) { return type->isArrayTy() ? llvm::StructType::get(type) : type; }

Value* wrapped(llvm::IRBuilder<>& builder, Value* value) {
  if (!value->getType()->isArrayTy()) return value;
  return builder.CreateInsertValue(llvm::PoisonValue::get(wrappedType(value->getType())), value, 0);
}

void replaceUnwrapped(llvm::IRBuilder<>& builder, Value& old, Value* fresh) {
  old.replaceAllUsesWith(old.getType()->isArrayTy() ? builder.CreateExtractValue(fresh, 0) : fresh);
}

void wrapArrays(Function& old) {
  const auto parameters = llvm::map_to_vector(old.getFunctionType()->params(), wrappedType);
  Function& fresh =
      takeOver(old, llvm::FunctionType::get(wrappedType(old.getReturnType()), parameters, false), old.getAttributes());
  llvm::IRBuilder<> builder(&fresh.front(), fresh.front().begin());
  for (auto [before, after] : llvm::zip(old.args(), fresh.args())) replaceUnwrapped(builder, before, &after);
  for (llvm::BasicBlock& block : fresh) {
    auto* end = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator());
    if (end == nullptr || end->getReturnValue() == nullptr) continue;
    builder.SetInsertPoint(end);
    end->setOperand(0, wrapped(builder, end->getReturnValue()));
  }
  for (CallInst* call : legalize::directCalls(old)) {
    builder.SetInsertPoint(call);
    const auto arguments = llvm::map_to_vector(call->args(), [&](Value* given) { return wrapped(builder, given); });
    replaceUnwrapped(builder, *call, callInstead(builder, *call, fresh, arguments));
    call->eraseFromParent();
  }
  old.eraseFromParent();
}

}  // namespace

void packLongSignatures(const Job& job) {
  const auto isLong = [](const Function& function) { return function.arg_size() > kMostPlainParameters; };
  for (Function* helper : helpersToChange(job.module, isLong)) pack(*helper);
}

void wrapArraysInSignatures(const Job& job) {
  const auto hasArray = [](const Function& function) {
    return llvm::any_of(function.getFunctionType()->subtypes(), [](const Type* type) { return type->isArrayTy(); });
  };
  for (Function* helper : helpersToChange(job.module, hasArray)) wrapArrays(*helper);
}

}  // namespace ocl2spv::adapt
