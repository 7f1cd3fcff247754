#include "input/handles.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "ir/variables.h"

namespace ocl2spv::input {
namespace {

// The number behind CLK_NULL_EVENT and its kin, or else the value itself.
llvm::Value* withoutConstantCasts(llvm::Value* value, const llvm::DataLayout& layout) {
  llvm::Value* inner = value;
  while (llvm::isa<llvm::ConstantExpr>(inner) && llvm::cast<llvm::ConstantExpr>(inner)->isCast()) {
    inner = llvm::cast<llvm::ConstantExpr>(inner)->getOperand(0);
  }
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(inner);
  if (!number || !number->getType()->isIntegerTy()) return value;
  return llvm::ConstantInt::get(value->getContext(), number->getValue().zextOrTrunc(layout.getPointerSizeInBits()));
}

bool hasZero(const llvm::Type* type) {
  const auto* object = llvm::dyn_cast<llvm::TargetExtType>(type);
  return !object || object->hasProperty(llvm::TargetExtType::HasZeroInit);
}

llvm::Value* reinterpret(llvm::Value* value, llvm::Type* type, llvm::Instruction& before) {
  if (llvm::isa<llvm::UndefValue>(value)) return llvm::UndefValue::get(type);
  value = withoutConstantCasts(value, before.getDataLayout());
  const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  if (constant && constant->isNullValue() && hasZero(type)) return llvm::Constant::getNullValue(type);
  if (value->getType() == type) return value;

  llvm::IRBuilder<> builder(&before);
  return ir::reinterpreted(builder, value, type);
}

bool isNumberAsHandle(llvm::Value* value, const llvm::DataLayout& layout) {
  return llvm::isa_and_present<llvm::ConstantExpr>(value) && value->getType()->isTargetExtTy() &&
         withoutConstantCasts(value, layout) != value;
}

}  // namespace

void reinterpretOperand(llvm::Use& use, llvm::Type* type) {
  auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
  if (!phi) {
    use.set(reinterpret(use, type, *llvm::cast<llvm::Instruction>(use.getUser())));
    return;
  }
  // A predecessor that is listed twice must bring the same value both times.
  llvm::BasicBlock* predecessor = phi->getIncomingBlock(use);
  if (!predecessor->empty() && predecessor->back().isTerminator()) {
    phi->setIncomingValueForBlock(predecessor, reinterpret(use, type, predecessor->back()));
  }
}

bool repairHandles(llvm::Module& module) {
  bool castsNumbers = false;
  const llvm::DataLayout& layout = module.getDataLayout();
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      for (llvm::Use& use : instruction.operands()) {
        if (llvm::isa<llvm::ICmpInst>(instruction) && use->getType()->isTargetExtTy()) {
          reinterpretOperand(use, layout.getIntPtrType(module.getContext()));
        } else if (isNumberAsHandle(use, layout)) {
          reinterpretOperand(use, use->getType());
          castsNumbers = true;
        }
      }
    }
  }
  return castsNumbers;
}

}  // namespace ocl2spv::input
