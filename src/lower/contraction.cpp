#include "lower/contraction.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

namespace ocl2spv::lower {
namespace {

bool isSum(const llvm::Instruction& user) {
  return user.getOpcode() == llvm::Instruction::FAdd || user.getOpcode() == llvm::Instruction::FSub;
}

// Whether the user computes something new from its operand, and does not hand it on.
bool consumes(const llvm::Instruction& user) {
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&user)) {
    return call->getCalledFunction() != nullptr && call->getCalledFunction()->isDeclaration();
  }
  return llvm::isa<llvm::BinaryOperator, llvm::FCmpInst, llvm::FPToSIInst, llvm::FPToUIInst>(user);
}

}  // namespace

void Contraction::noteProduct(const llvm::Instruction& product) {
  if (has(kForbidden)) return;
  for (const llvm::User* use : product.users()) {
    const auto& user = *llvm::cast<llvm::Instruction>(use);
    if (isSum(user)) {
      if (!product.hasAllowContract() || !user.hasAllowContract()) forbid();
    } else if (!consumes(user)) {
      facts_ |= product.hasAllowContract() ? kLooseProduct : kLooseProduct | kLooseStrictProduct;
    }
  }
}

void Contraction::noteSum(const llvm::Instruction& sum) { facts_ |= sum.hasAllowContract() ? kSum : kSum | kStrictSum; }

}  // namespace ocl2spv::lower
