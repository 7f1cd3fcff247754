// LLVM's i1 is a number and SPIR-V's Boolean is not. Where one is used as a number, it becomes logic or is widened.
#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

constexpr unsigned kWidenedBits = 32;

/// False is below true when unsigned, and above it when signed, since true is then -1.
Value* compare(Builder& builder, llvm::ICmpInst& comparison) {
  const llvm::CmpInst::Predicate predicate = comparison.getUnsignedPredicate();
  const bool isLess = predicate == llvm::CmpInst::ICMP_ULT || predicate == llvm::CmpInst::ICMP_ULE;
  const unsigned lower = isLess != comparison.isSigned() ? 0 : 1;
  Value* isFalse = builder.CreateNot(comparison.getOperand(lower));
  Value* isTrue = comparison.getOperand(1 - lower);
  return comparison.isStrictPredicate() ? builder.CreateAnd(isFalse, isTrue) : builder.CreateOr(isFalse, isTrue);
}

Value* widenOperands(Builder& builder, Instruction& instruction, unsigned first, bool isSigned) {
  for (Use& operand : llvm::drop_begin(instruction.operands(), first)) {
    if (operand->getType()->isIntOrIntVectorTy(1)) operand = builder.resize(operand, kWidenedBits, isSigned);
  }
  return &instruction;
}

Value* widenResult(Builder& builder, llvm::CastInst& cast) {
  Type* wide = cast.getType()->getWithNewBitWidth(kWidenedBits);
  return builder.resize(builder.CreateCast(cast.getOpcode(), cast.getOperand(0), wide), 1);
}

Value* widenSwitch(Builder& builder, llvm::SwitchInst& choice) {
  choice.setCondition(builder.resize(choice.getCondition(), kWidenedBits));
  for (auto& label : choice.cases()) label.setValue(builder.getInt32(label.getCaseValue()->getZExtValue()));
  return &choice;
}

Value* rewrite(Builder& builder, Instruction& instruction) {
  Value* first = instruction.getOperand(0);
  switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub: return builder.CreateXor(first, instruction.getOperand(1));
    case Instruction::Mul: return builder.CreateAnd(first, instruction.getOperand(1));
    // The only defined shift is by 0, and the only defined division is by 1.
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::BitCast: return first;
    case Instruction::URem:
    case Instruction::SRem: return constantLike(first, 0);
    case Instruction::ICmp: return compare(builder, llvm::cast<llvm::ICmpInst>(instruction));
    case Instruction::FPToUI:
    case Instruction::FPToSI:
    case Instruction::PtrToInt: return widenResult(builder, llvm::cast<llvm::CastInst>(instruction));
    case Instruction::SIToFP:
    case Instruction::GetElementPtr: return widenOperands(builder, instruction, 0, /*isSigned=*/true);
    case Instruction::ExtractElement: return widenOperands(builder, instruction, 1, /*isSigned=*/false);
    case Instruction::InsertElement: return widenOperands(builder, instruction, 2, /*isSigned=*/false);
    case Instruction::Switch: return widenSwitch(builder, llvm::cast<llvm::SwitchInst>(instruction));
    case Instruction::Load: {
      const auto& load = llvm::cast<LoadInst>(instruction);
      return builder.resize(builder.CreateAlignedLoad(builder.getInt8Ty(), first, load.getAlign(), load.isVolatile()),
                            1);
    }
    case Instruction::Store: instruction.setOperand(0, builder.resize(first, 8)); return &instruction;
    default: return widenOperands(builder, instruction, 0, /*isSigned=*/false);  // uitofp and inttoptr
  }
}

}  // namespace

void rewriteBooleans(FunctionJob& job) {
  job.replaceEach(kBooleans, [&](Instruction& instruction) { return rewrite(job.builder, instruction); });
}

}  // namespace ocl2spv::passes::legalize
