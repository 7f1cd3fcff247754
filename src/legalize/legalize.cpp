#include "legalize/legalize.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <algorithm>
#include <array>
#include <string>

#include "legalize/rewrites.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

struct Rewrite {
  Finding finding;
  void (*apply)(Job&);
};

// A function gets the first rewrite that it needs, again and again until it needs none. So each rewrite may count on
// those above it, and may write anything that another one removes.
constexpr std::array kRewrites = {
    Rewrite{kIntrinsics, expandIntrinsics},  // Expansions are written once, for any width and length.
    Rewrite{kBooleans, rewriteBooleans},     // Truncating an integer or splitting a vector may leave an i1.
};

// No chain of rewrites that feed each other is nearly this long.
constexpr unsigned kMostRounds = 64;

/// Unreachable code may use a value before it is defined, which no rewrite should have to think about.
void removeUnreachableBlocks(llvm::Function& function) {
  if (function.empty()) return;
  llvm::df_iterator_default_set<llvm::BasicBlock*> reached;
  for ([[maybe_unused]] llvm::BasicBlock* block : llvm::depth_first_ext(&function, reached)) {
  }
  if (reached.size() == function.size()) return;

  for (llvm::BasicBlock& block : function) {
    if (!reached.contains(&block)) {
      block.dropAllReferences();
      continue;
    }
    for (llvm::PHINode& phi : block.phis()) {
      phi.removeIncomingValueIf([&](unsigned edge) { return !reached.contains(phi.getIncomingBlock(edge)); });
    }
  }
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
    if (!reached.contains(&block)) block.eraseFromParent();
  }
}

/// Returns whether anything was rewritten.
bool legalizeFunction(Job& job) {
  for (unsigned round = 0; round < kMostRounds; ++round) {
    job.builder.SetCurrentDebugLocation({});
    const Findings findings = job.scanner.of(*job.function);
    const auto* rewrite = std::ranges::find_if(kRewrites, [&](const Rewrite& row) { return findings & row.finding; });
    if (rewrite == kRewrites.end()) return round > 0;
    if (round == 0) removeUnreachableBlocks(*job.function);
    rewrite->apply(job);
  }
  throw Refusal(Code::Internal, "legalisation does not come to an end");
}

Diagnostic describe(const Refusal& refusal, const Job& job) {
  const std::string name = job.function->getName().str();
  Diagnostic diagnostic{
      .code = refusal.code(), .message = "in function " + name + ": " + refusal.what(), .function = name};
  if (const llvm::DebugLoc location = job.builder.getCurrentDebugLocation()) {
    diagnostic.file = location->getFilename().str();
    diagnostic.line = location.getLine();
    diagnostic.column = location.getCol();
  } else if (const llvm::DISubprogram* source = job.function->getSubprogram()) {
    diagnostic.file = source->getFilename().str();
    diagnostic.line = source->getLine();
  }
  return diagnostic;
}

void removeUnusedIntrinsics(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isIntrinsic() && function.use_empty()) function.eraseFromParent();
  }
}

}  // namespace

void run(llvm::Module& module, std::vector<Diagnostic>& diagnostics) {
  Scanner scanner;
  Builder::Helpers helpers;
  Builder builder(module, helpers);
  bool changed = false;
  // Helper functions join the end of the list, and so get their turn.
  for (auto next = module.begin(); next != module.end();) {
    Job job{.function = &*next, .scanner = scanner, .builder = builder};
    try {
      changed |= legalizeFunction(job);
    } catch (const Refusal& refusal) {
      diagnostics.push_back(describe(refusal, job));
    }
    next = std::next(job.function->getIterator());
  }
  if (changed) removeUnusedIntrinsics(module);
}

}  // namespace ocl2spv::legalize
