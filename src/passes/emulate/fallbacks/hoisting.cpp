#include "passes/emulate/fallbacks/hoisting.h"

#include "passes/emulate/traps/attendance.h"

namespace ocl2spv::passes::emulate::fallbacks {
namespace {

constexpr std::size_t kMostHoisted = 16;

bool isHarmless(const Instruction& instruction) {
  return (instruction.isBinaryOp() && !instruction.isIntDivRem()) ||
         llvm::isa<llvm::CastInst, llvm::CmpInst, llvm::SelectInst>(instruction);
}

}  // namespace

bool hoist(Builder& builder, CallInst& call, const builtins::Wish& wish, const Divergence& divergence) {
  // Intel's optimiser may copy the call back behind the branch, where its exclusive sums are wrong.
  if (!builtins::operatorOf(wish.opcode) || wish.operation == spv::GroupOperation::ExclusiveScan) return false;
  BasicBlock& block = *call.getParent();
  BasicBlock* before = block.getSinglePredecessor();
  if (before == nullptr || before == &block) return false;
  Instruction* fork = before->getTerminator();
  if (versioned::conditionOf(*fork) == nullptr || !divergence.isReachedByAll(*fork)) return false;
  std::size_t count = 0;
  for (const Instruction& earlier : llvm::make_range(block.begin(), call.getIterator())) {
    if (++count > kMostHoisted || !isHarmless(earlier)) return false;
  }
  before->splice(fork->getIterator(), &block, block.begin(), std::next(call.getIterator()));

  if (llvm::isa<llvm::FPMathOperator>(call)) call.setHasNoInfs(false);
  builder.SetInsertPoint(&call);

  Use& operand = call.getArgOperandUse(2);
  Value* identity = traps::identityOf(wish.opcode, operand->getType());
  const bool isTaken = fork->getSuccessor(0) == &block;
  operand.set(builder.CreateSelect(versioned::conditionOf(*fork), isTaken ? operand.get() : identity,
                                   isTaken ? identity : operand.get()));
  return true;
}

}  // namespace ocl2spv::passes::emulate::fallbacks
