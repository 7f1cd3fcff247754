#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

constexpr unsigned kMostPlainParameters = kMostParameters - 15;
constexpr unsigned kParametersAfterPacking = 128;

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

void pack(Function& old) {
  const llvm::SmallVector<bool> isPacked = chooseToPack(old);
  llvm::SmallVector<Type*> kept;
  llvm::SmallVector<Type*> members;
  llvm::SmallVector<unsigned> places;
  llvm::SmallVector<llvm::AttributeSet> attributes;
  for (const Argument& argument : old.args()) {
    llvm::SmallVector<Type*>& list = isPacked[argument.getArgNo()] ? members : kept;
    places.push_back(list.size());
    list.push_back(argument.getType());
    if (&list == &kept) attributes.push_back(argument.getAttributes());
  }
  if (members.empty()) return;
  llvm::LLVMContext& context = old.getContext();
  kept.push_back(llvm::PointerType::getUnqual(context));
  llvm::StructType* bundle = llvm::StructType::get(context, members);
  const auto parameter = [&](llvm::IRBuilder<>& builder, Argument& argument) -> Value* {
    Function& fresh = *builder.GetInsertBlock()->getParent();
    const unsigned place = places[argument.getArgNo()];
    if (!isPacked[argument.getArgNo()]) return fresh.getArg(place);

    Value* value = builder.CreateLoad(argument.getType(), builder.CreateStructGEP(bundle, fresh.arg_end() - 1, place));
    return argument.hasByValAttr() ? copyOfPassed(builder, argument, value) : value;
  };
  llvm::DenseMap<Function*, Value*> variables;
  const auto arguments = [&](llvm::IRBuilder<>& builder, llvm::SmallVector<Value*>& given) {
    Value*& variable = variables[builder.GetInsertBlock()->getParent()];
    if (variable == nullptr) variable = addVariable(builder, bundle);
    for (const auto [index, argument] : llvm::enumerate(std::exchange(given, {}))) {
      if (isPacked[index]) builder.CreateStore(argument, builder.CreateStructGEP(bundle, variable, places[index]));
      if (!isPacked[index]) given.push_back(argument);
    }
    given.push_back(variable);
  };
  const llvm::AttributeList before = old.getAttributes().removeFnAttribute(context, llvm::Attribute::Memory);
  changeSignature(old, llvm::FunctionType::get(old.getReturnType(), kept, /*isVarArg=*/false), {parameter, arguments})
      .setAttributes(llvm::AttributeList::get(context, before.getFnAttrs(), before.getRetAttrs(), attributes));
}

}  // namespace

void packLongSignatures(Job& job) {
  const auto isLong = [](const Function& function) { return function.arg_size() > kMostPlainParameters; };
  for (Function* helper : helpersToChange(job.module, isLong)) pack(*helper);
}

}  // namespace ocl2spv::passes::legalize
