#include "lower/wrap_hints.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>

#include "support/llvm_versions.h"

namespace ocl2spv::lower {
namespace {

using llvm::Instruction;

bool isUndefinedIfPoison(const llvm::Use& use) {
  const auto& user = *llvm::cast<Instruction>(use.getUser());
  switch (user.getOpcode()) {
    case Instruction::Switch:
    case Instruction::Load: return true;
    case Instruction::AtomicRMW:
    case Instruction::AtomicCmpXchg: return use.getOperandNo() == 0;
    case Instruction::Store:
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::URem:
    case Instruction::SRem: return use.getOperandNo() == 1;
    case Instruction::Ret: return user.getFunction()->hasRetAttribute(llvm::Attribute::NoUndef);
    case Instruction::Call: {
      const auto& call = llvm::cast<llvm::CallInst>(user);
      return call.isArgOperand(&use) && call.paramHasAttr(use.getOperandNo(), llvm::Attribute::NoUndef);
    }
    default: return versioned::isBranch(user);
  }
}

/// Lane by lane: poison in any lane of the operand is poison in some lane of the result.
bool passesPoisonOn(const llvm::Use& use) {
  if (llvm::isa<llvm::SelectInst>(use.getUser())) return use.getOperandNo() == 0;
  return llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::ICmpInst, llvm::GetElementPtrInst,
                   llvm::MinMaxIntrinsic>(use.getUser());
}

}  // namespace

WrapHints::WrapHints(const spirv::Module& module)
    : module_(module), areGranted_(module.rules().grantsVersion(spirv::version1(4)) || module.grantsWrapExtension()) {}

bool WrapHints::areSafeOn(const Instruction& operation) {
  if (!areGranted_ && module_.version() < spirv::version1(4)) return false;
  if (operation.getParent() != block_) analyse(*operation.getParent());
  return safe_.contains(&operation);
}

void WrapHints::analyse(const llvm::BasicBlock& block) {
  block_ = &block;
  safe_.clear();
  // The operands of what is sure to run after the current instruction, and cannot take poison.
  llvm::SmallPtrSet<const llvm::Value*, 16> vital;
  for (const Instruction& instruction : llvm::reverse(block)) {
    const bool isVital = vital.erase(&instruction);
    if (isVital && instruction.isBinaryOp()) safe_.insert(&instruction);
    if (llvm::isa<llvm::CallInst>(instruction) && !instruction.willReturn()) vital.clear();
    for (const llvm::Use& operand : instruction.operands()) {
      if (!llvm::isa<Instruction>(operand)) continue;
      if (isUndefinedIfPoison(operand) || (isVital && passesPoisonOn(operand))) vital.insert(operand);
    }
  }
}

}  // namespace ocl2spv::lower
