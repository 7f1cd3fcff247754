// Finds the kernels that the quirk shared-loops is about, by the way that its row describes.
#include "passes/workarounds/passes.h"

#include "ir/cloning.h"
#include "ir/divergence.h"

namespace ocl2spv::passes::workarounds {
namespace {

/// Each loop has an edge that goes back in the function's list of blocks.
bool mayLoop(const Function& function) {
  llvm::SmallPtrSet<const BasicBlock*, 32> seen;
  return llvm::any_of(function, [&](const BasicBlock& block) {
    seen.insert(&block);
    return llvm::any_of(llvm::successors(&block), [&](const BasicBlock* next) { return seen.contains(next); });
  });
}

/// Divergence also counts what only may differ, and the driver may know better.
bool dependsOnId(const Value* value, unsigned depth = 6) {
  if (const Function* callee = calleeOf(value)) {
    const auto variable = builtins::variableOf(callee->getName());
    return variable == spv::BuiltIn::GlobalInvocationId || variable == spv::BuiltIn::LocalInvocationId;
  }
  return depth != 0 && llvm::isa<llvm::ICmpInst, llvm::CastInst, llvm::BinaryOperator, llvm::SelectInst>(value) &&
         llvm::any_of(llvm::cast<Instruction>(value)->operands(),
                      [&](Value* one) { return dependsOnId(one, depth - 1); });
}

/// A kernel that starts with `if (id >= count) return` ends the way at once, and so needs no analysis.
bool startsWithGuard(const Function& kernel, const Functions& looping) {
  const auto isPlain = [&](const BasicBlock& block) {
    return llvm::none_of(block, [&](const Instruction& call) { return looping.contains(calleeOf(&call)); });
  };
  const auto returns = [&](const BasicBlock* block) {
    return llvm::isa<llvm::ReturnInst>(block->back()) && isPlain(*block);
  };
  const BasicBlock& entry = kernel.front();
  return llvm::any_of(llvm::successors(&entry), returns) && dependsOnId(entry.back().getOperand(0)) && isPlain(entry);
}

/// Whether that way leads to a loop through a block that only some work-items run.
bool misleads(Function& function, const Divergence& divergence, const Functions& looping) {
  const auto callsLoop = [&](const Instruction& call) { return looping.contains(calleeOf(&call)); };
  std::optional<llvm::DominatorTree> dominators;
  llvm::SmallPtrSet<const BasicBlock*, 16> entered;
  llvm::SmallSetVector<BasicBlock*, 16> way;
  way.insert(&function.front());
  for (std::size_t i = 0; i < way.size(); ++i) {
    BasicBlock* block = way[i];
    const bool isPartial = divergence.isPartial(*block);
    if (isPartial && llvm::any_of(*block, callsLoop)) return true;
    if (isPartial && !dominators) dominators.emplace(function);
    for (BasicBlock* next : llvm::successors(block)) {
      if (!isPartial && divergence.isPartial(*next) && dependsOnId(block->back().getOperand(0))) continue;
      way.insert(next);
      const auto isLatch = [&](const BasicBlock* from) { return dominators->dominates(next, from); };
      if (isPartial && !isLatch(block) && entered.insert(next).second &&
          llvm::any_of(llvm::predecessors(next), isLatch))
        return true;
    }
  }
  return false;
}

/// The two sides differ in kind, so that no optimiser merges them.
void addFork(Builder& builder, Function& kernel) {
  BasicBlock& start = kernel.front();
  const auto addBlock = [&] { return BasicBlock::Create(kernel.getContext(), "", &kernel, &start); };
  builder.reset();
  builder.SetInsertPoint(addBlock());
  moveVariables(start, kernel.front(), kernel.hasFnAttribute(kGrowsStack));
  Value* id =
      builder.callBuiltin(spv::BuiltIn::LocalInvocationId, builder.getIntPtrTy(builder.layout()), builder.getInt32(0));
  BasicBlock* first = addBlock();
  BasicBlock* others = addBlock();
  builder.CreateCondBr(builder.CreateIsNull(id), first, others);
  AllocaInst* variable = addVariable(kernel, builder.getInt32Ty());
  builder.SetInsertPoint(versioned::Jump::Create(&start, first));
  builder.CreateStore(builder.getInt32(0), variable, /*isVolatile=*/true);
  builder.SetInsertPoint(versioned::Jump::Create(&start, others));
  builder.CreateLoad(builder.getInt32Ty(), variable, /*isVolatile=*/true);
}

}  // namespace

void forkBeforeLoops(Job& job) {
  const Functions looping = withCallers(functionsWhere(job.module, mayLoop));
  const Functions scope = withCallees(functionsWhere(job.module, [&](const Function& function) {
    return isKernel(function) && looping.contains(&function) && !startsWithGuard(function, looping);
  }));
  if (scope.empty()) return;
  const Divergence divergence(job.module, job.isLibrary, builtins::Group::Work, &scope);
  Functions misleading;
  for (Function* function : looping) {
    if (scope.contains(function) && misleads(*function, divergence, looping)) misleading.insert(function);
  }
  for (Function* function : withCallers(std::move(misleading))) {
    if (isKernel(*function) && scope.contains(function)) addFork(job.builder, *function);
  }
}

}  // namespace ocl2spv::passes::workarounds
