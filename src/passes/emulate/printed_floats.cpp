#include "passes/emulate/passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

namespace ocl2spv::passes::emulate {
namespace {

constexpr unsigned kFloatPrecision = 24;

/// At most. It is how LLVM's optimiser tells that the conversion to float is exact.
unsigned significantBits(const Instruction& conversion) {
  const Value* number = conversion.getOperand(0);
  const llvm::DataLayout& layout = conversion.getDataLayout();
  const llvm::KnownBits known = llvm::computeKnownBits(number, layout, nullptr, &conversion);
  const unsigned bits = llvm::isa<llvm::SIToFPInst>(conversion)
                            ? llvm::ComputeMaxSignificantBits(number, layout, nullptr, &conversion) - 1
                            : known.countMaxActiveBits();
  return bits - std::min(bits, known.countMinTrailingZeros());
}

/// An optimiser moves a promotion up through choices and into conversions.
class Narrower {
 public:
  void narrow(Use& argument) {
    const auto isDone = [&](Value* source) { return floats_.contains(source); };
    llvm::SetVector<Value*> sources = followBack(*argument, kChoices, isDone);
    sources.remove_if(isDone);
    if (!llvm::all_of(sources, [](Value* one) { return isDerived(one, kChoices) || isFloatInDisguise(*one); })) return;
    for (Value* source : sources) floats_[source] = copyAsFloat(*source);
    for (Value* source : sources) {
      if (!isDerived(source, kChoices)) continue;
      for (Use& operand : sourcesOf(floats_[source], kChoices)) operand.set(floats_[operand]);
    }
    argument.set(floats_[argument]);
  }

  /// Those that nothing but each other uses any more.
  void eraseDoubles() {
    llvm::SmallSetVector<Value*, 8> needed;
    const auto isOther = [&](const llvm::User* user) { return !floats_.contains(user); };
    llvm::SmallVector<Instruction*> doubles;
    for (const Value* value : llvm::make_first_range(floats_)) {
      if (auto* instruction = llvm::dyn_cast<Instruction>(const_cast<Value*>(value))) doubles.push_back(instruction);
    }
    for (Instruction* instruction : doubles) {
      if (llvm::any_of(instruction->users(), isOther)) needed.insert(instruction);
    }
    for (std::size_t i = 0; i < needed.size(); ++i) {
      for (Use& operand : sourcesOf(needed[i], kChoices)) needed.insert(operand);
    }
    llvm::erase_if(doubles, [&](Instruction* instruction) { return needed.contains(instruction); });
    for (Instruction* instruction : doubles) instruction->dropAllReferences();
    for (Instruction* instruction : doubles) instruction->eraseFromParent();
  }

 private:
  static bool isFloatInDisguise(const Value& value) {
    Type* single = Type::getFloatTy(value.getContext());
    if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(&value))
      return llvm::ConstantFP::isValueValidForType(single, number->getValue());
    if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(value))
      return significantBits(llvm::cast<Instruction>(value)) <= kFloatPrecision;
    return llvm::isa<llvm::FPExtInst>(value);
  }

  static Value* copyAsFloat(Value& value) {
    Type* single = Type::getFloatTy(value.getContext());
    auto* instruction = llvm::dyn_cast<Instruction>(&value);
    if (instruction == nullptr) return llvm::IRBuilder<>(value.getContext()).CreateFPTrunc(&value, single);
    if (llvm::isa<llvm::FPExtInst>(value) && instruction->getOperand(0)->getType() == single)
      return instruction->getOperand(0);
    Instruction* copy = instruction->clone();
    copy->mutateType(single);
    copy->insertBefore(instruction->getIterator());
    return copy;
  }

  llvm::DenseMap<const Value*, Value*> floats_;
};

}  // namespace

void narrowPrintedFloats(Job& job) {
  Narrower narrower;
  for (const Function* printf : functionsWhere(job.module, isPrintf)) {
    for (CallInst* call : directCalls(*printf)) {
      for (Use& argument : llvm::drop_begin(call->args(), printf->arg_size())) {
        if (argument->getType()->isDoubleTy()) narrower.narrow(argument);
      }
    }
  }
  narrower.eraseDoubles();
}

}  // namespace ocl2spv::passes::emulate
