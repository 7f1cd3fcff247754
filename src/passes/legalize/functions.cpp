// The rounds in which each function gets the passes that the scan finds it to need.
#include "passes/legalize/passes.h"

#include <optional>

#include "ir/folded_tables.h"

namespace ocl2spv::passes::legalize {
namespace {

// No chain of passes that feed each other is nearly this long.
constexpr unsigned kMostRounds = 64;

Findings scan(FunctionJob& job) try {
  job.builder.SetCurrentDebugLocation({});
  return job.scanner.of(*job.function);
} catch (const Refusal&) {
  // Only now is it worth finding the line.
  for (const Instruction& instruction : llvm::instructions(*job.function)) {
    job.builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    job.scanner.of(instruction);
  }
  job.builder.SetCurrentDebugLocation({});
  throw;
}

/// Returns the findings that are left.
Findings settle(FunctionJob& job, llvm::function_ref<bool(FunctionJob&, Findings)> rewrite) {
  for (unsigned round = 0; round < kMostRounds; ++round) {
    const Findings findings = scan(job);
    if (round == 0 && (findings & ~kFearsPoison) != 0) removeUnreachableBlocks(*job.function);
    if (!rewrite(job, findings)) return findings;
    job.builder.charge(0);
  }
  throw Refusal(Code::Internal, "legalisation does not come to an end");
}

}  // namespace

void FunctionJob::replaceEach(Finding finding, llvm::function_ref<Value*(Instruction&)> rewrite) {
  llvm::SmallVector<Instruction*> found;
  for (Instruction& instruction : llvm::instructions(*function)) {
    if ((scanner.of(instruction) & finding) != 0) found.push_back(&instruction);
  }
  for (Instruction* instruction : found) {
    builder.prepareToReplace(*instruction);
    Value* replacement = rewrite(*instruction);
    if (replacement == instruction) continue;
    if (!instruction->getType()->isVoidTy()) instruction->replaceAllUsesWith(replacement);
    instruction->eraseFromParent();
  }
}

void scanFunctions(Job& job, llvm::function_ref<bool(FunctionJob&, Findings)> rewrite) {
  Scanner scanner(job.rules);
  Storage storage(job.module.getDataLayout(), scanner, job.budget);
  std::optional<FoldedTables> tables;  // A function with a new signature is replaced in them too.
  if (llvm::any_of(job.module, [](const Function& function) { return function.hasFnAttribute(kPointedTo); }))
    tables.emplace(job.module);
  // Helper functions join the end of the list, and so get their turn. A function with a new signature comes just
  // before the one that it replaces, whose shell is still there after a refusal and must be stepped over.
  for (auto next = job.module.begin(); next != job.module.end();) {
    FunctionJob part{&*next, scanner, storage, job.builder, job.rules};
    const bool wasLast = ++next == job.module.end();
    job.budget.poll();
    try {
      if ((settle(part, rewrite) & kFearsPoison) != 0) job.fearPoison.push_back(part.function);
    } catch (const Refusal& refusal) {
      job.reporter.report(refusal, *part.function, job.builder.getCurrentDebugLocation());
      if (wasLast || job.budget.isSpent()) return;
    }
    if (wasLast) next = std::next(part.function->getIterator());
  }
}

void expandConstants(FunctionJob& job) {
  computeConstants(*job.function, [&](const Constant* constant) { return job.scanner.isUnwritable(constant); });
}

}  // namespace ocl2spv::passes::legalize
