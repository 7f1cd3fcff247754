// A constant that SPIR-V cannot write is computed by instructions instead. No constant expression can trap, so they
// all go at the start of the function, where they dominate every use, phis included.
#include "ir/constants.h"

#include <llvm/IR/InstIterator.h>

#include "ir/address_spaces.h"
#include "ir/builder.h"
#include "ir/limits.h"
#include "ir/variables.h"
#include "support/refusal.h"

namespace ocl2spv::ir {
namespace {

class ConstantComputer {
 public:
  ConstantComputer(Function& function, llvm::function_ref<bool(const Constant*)> isChosen)
      : module_(*function.getParent()), builder_(&function.front().front()), isChosen_(isChosen) {}

  Value* compute(Value* value, unsigned depth = 0) {
    auto* constant = llvm::dyn_cast<Constant>(value);
    if (constant == nullptr || !isChosen_(constant)) return value;
    if (Value* known = computed_.lookup(constant)) return known;
    checkNesting(depth);
    auto* expression = llvm::dyn_cast<ConstantExpr>(constant);
    Value* result = expression != nullptr ? evaluate(*expression, depth + 1) : assemble(*constant, depth + 1);
    return computed_[constant] = result;
  }

 private:
  Value* evaluate(ConstantExpr& expression, unsigned depth) {
    Values operands;
    for (Value* operand : expression.operand_values()) operands.push_back(compute(operand, depth));
    // Or a rewrite that widens the result and truncates it again would see it folded back into this very expression.
    if (expression.getOpcode() == Instruction::PtrToInt) operands[0] = builder_.CreateFreeze(operands[0]);
    Instruction* instruction = builder_.Insert(expression.getAsInstruction());
    for (unsigned i = 0; i < operands.size(); ++i) instruction->setOperand(i, operands[i]);
    return instruction;
  }

  Value* assemble(Constant& aggregate, unsigned depth) {
    Type* type = aggregate.getType();
    if (type->isArrayTy() && type->getArrayNumElements() > kMostConstantElements) return loadFromMemory(aggregate);
    Value* whole = llvm::PoisonValue::get(type);
    for (unsigned i = 0; i < aggregate.getNumOperands(); ++i) {
      Value* member = compute(aggregate.getOperand(i), depth);
      whole = type->isVectorTy()
                  ? builder_.Insert(llvm::InsertElementInst::Create(whole, member, builder_.getInt32(i)))
                  : static_cast<Value*>(builder_.Insert(llvm::InsertValueInst::Create(whole, member, i)));
    }
    return whole;
  }

  /// In memory, a long array can be repacked.
  Value* loadFromMemory(Constant& array) {
    return builder_.CreateLoad(array.getType(), addVariable(module_, kConstantSpace, &array, "ocl2spv.constant"));
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::function_ref<bool(const Constant*)> isChosen_;
  llvm::DenseMap<Constant*, Value*> computed_;
};

}  // namespace

void computeConstants(Function& function, llvm::function_ref<bool(const Constant*)> isChosen) {
  ConstantComputer computer(function, isChosen);
  for (Instruction& instruction : llvm::instructions(function)) {
    for (Use& operand : instruction.operands()) {
      Value* computed = computer.compute(operand);
      if (computed != operand) operand = computed;
    }
  }
}

void checkNesting(unsigned depth) {
  if (depth <= kMostNesting) return;
  throw Refusal(Code::LimitExceeded,
                "a type or constant is nested more than " + std::to_string(kMostNesting) + " levels deep");
}

void forEachMember(Constant& whole, const llvm::DataLayout& layout,
                   llvm::function_ref<bool(Constant&, std::uint64_t)> visit) {
  for (llvm::SmallVector<std::pair<Constant*, std::uint64_t>> pending{{&whole, 0}}; !pending.empty();) {
    const auto [part, offset] = pending.pop_back_val();
    if (!llvm::isa<llvm::ConstantArray, llvm::ConstantStruct>(part)) {
      if (!visit(*part, offset)) return;
      continue;
    }
    for (unsigned i = part->getNumOperands(); i-- > 0;)
      pending.emplace_back(part->getAggregateElement(i), offset + offsetOfMember(layout, part->getType(), i));
  }
}

}  // namespace ocl2spv::ir
