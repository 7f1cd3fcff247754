#include "legalize/legalize.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "legalize/block_names.h"
#include "legalize/blocks.h"
#include "legalize/chosen_objects.h"
#include "legalize/constant_casts.h"
#include "legalize/event_lists.h"
#include "legalize/local_memory.h"
#include "legalize/poison.h"
#include "legalize/printed_strings.h"
#include "legalize/private_globals.h"
#include "legalize/rewrites.h"
#include "legalize/sampled_images.h"
#include "legalize/traps.h"
#include "mangle/source_name.h"
#include "support/folded_tables.h"
#include "support/function_marks.h"
#include "support/location.h"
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
    Rewrite{kConstants, expandConstants},                 // What an expression does must be in sight of the others.
    Rewrite{kDecoratedConversions, spellOutConversions},  // Before any other replaces them.
    Rewrite{kMemoryTypes, rewriteMemoryTypes},            // Sizes and offsets come from the types as they were written.
    Rewrite{kIntrinsics, expandIntrinsics},               // Expansions are written once, for any width and length.
    Rewrite{kBfloats, computeBfloatsAsFloats},            // Only plain operations on them are left.
    Rewrite{kVectors, splitVectors},                      // From here on, an integer of an odd width is a scalar.
    Rewrite{kWideOperations, expandWideOperations},       // What cannot be done limb by limb.
    Rewrite{kIntegers, splitIntegers},
    Rewrite{kBooleans, rewriteBooleans},  // Splitting a vector may have left an i1.
    Rewrite{kMisalignedAccesses, alignAccesses},
    Rewrite{kAggregateSelects, splitAggregateSelects},
    Rewrite{kLongSwitches, splitLongSwitches},
    Rewrite{kLongPhis, splitLongPhis},  // By now no single predecessor has too many edges.
};

// No chain of rewrites that feed each other is nearly this long.
constexpr unsigned kMostRounds = 64;

Findings scan(Job& job) {
  job.builder.SetCurrentDebugLocation({});
  try {
    return job.scanner.of(*job.function);
  } catch (const Refusal&) {
    // Only now is it worth finding the line.
    for (const llvm::Instruction& instruction : llvm::instructions(*job.function)) {
      job.builder.SetCurrentDebugLocation(instruction.getDebugLoc());
      job.scanner.of(instruction);
    }
    job.builder.SetCurrentDebugLocation({});
    throw;
  }
}

/// Returns whether anything was rewritten.
bool legalizeFunction(Job& job, std::vector<llvm::Function*>& fearPoison) {
  for (unsigned round = 0; round < kMostRounds; ++round) {
    const Findings findings = scan(job);
    const auto* rewrite = std::ranges::find_if(kRewrites, [&](const Rewrite& row) { return findings & row.finding; });
    if (rewrite == kRewrites.end()) {
      if ((findings & kFearsPoison) != 0) fearPoison.push_back(job.function);
      return round > 0;
    }
    if (round == 0) removeUnreachableBlocks(*job.function);
    rewrite->apply(job);
    job.builder.charge(0);
  }
  throw Refusal(Code::Internal, "legalisation does not come to an end");
}

Diagnostic describe(const Refusal& refusal, const llvm::Function& function, const llvm::DebugLoc& location) {
  Diagnostic diagnostic{.code = refusal.code(),
                        .message = "in function " + mangle::sourceName(function.getName()) + ": " + refusal.what(),
                        .function = function.getName().str()};
  if (const llvm::DISubprogram* source = function.getSubprogram()) {
    diagnostic.file = source->getFilename().str();
    diagnostic.line = source->getLine();
  }
  locate(diagnostic, location);
  return diagnostic;
}

/// Also the strings of annotations, which only the calls of intrinsics used.
void removeUnusedIntrinsics(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isIntrinsic() && function.use_empty()) function.eraseFromParent();
  }
  llvm::SmallVector<llvm::GlobalVariable*> annotations;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getSection() == "llvm.metadata") annotations.push_back(&variable);
  }
  // Backwards, since the arguments of an annotation come after the strings that they point to.
  for (llvm::GlobalVariable* variable : llvm::reverse(annotations)) {
    variable->removeDeadConstantUsers();
    if (variable->use_empty()) variable->eraseFromParent();
  }
}

void legalizeFunctions(Builder& builder, Scanner& scanner, Storage& storage, Budget& budget,
                       std::vector<Diagnostic>& diagnostics) {
  llvm::Module& module = builder.module();
  std::vector<llvm::Function*> fearPoison;
  bool isRefused = false;
  bool changed = false;
  std::optional<FoldedTables> tables;  // A function with a new signature is replaced in them too.
  if (llvm::any_of(module, [](const llvm::Function& function) { return function.hasFnAttribute(kPointedTo); }))
    tables.emplace(module);
  // Helper functions join the end of the list, and so get their turn. A function with a new signature comes just
  // before the one that it replaces, whose shell is still there after a refusal and must be stepped over.
  for (auto next = module.begin(); next != module.end();) {
    Job job{.function = &*next, .scanner = scanner, .storage = storage, .builder = builder};
    ++next;
    budget.poll();
    const bool wasLast = next == module.end();
    try {
      changed |= legalizeFunction(job, fearPoison);
    } catch (const Refusal& refusal) {
      diagnostics.push_back(describe(refusal, *job.function, builder.getCurrentDebugLocation()));
      isRefused = true;
      if (wasLast || budget.isSpent()) return;
    }
    if (wasLast) next = std::next(job.function->getIterator());
  }
  tables.reset();
  if (!isRefused) removePoison(builder, fearPoison);
  if (changed) removeUnusedIntrinsics(module);
  scanner.forgetConstants();
}

/// Pointers have no pointee, so the type of a variable can change without a look at its uses.
void legalizeVariable(llvm::GlobalVariable& variable, Scanner& scanner, Storage& storage) {
  llvm::Constant* initializer = variable.hasInitializer() ? variable.getInitializer() : nullptr;
  // An empty array has no form in SPIR-V, so an initialiser must spell out the padding that it causes.
  const bool hasContent = initializer != nullptr && llvm::isa<llvm::ConstantAggregate>(initializer);
  const Findings unfit = hasContent ? kOddInMemory | kHoldsEmptyArray : kOddInMemory;
  const bool isOdd = (scanner.of(variable.getValueType()) & unfit) != 0;
  if (!isOdd && (initializer == nullptr || !scanner.isUnwritable(initializer))) return;
  variable.setAlignment(variable.getDataLayout().getPreferredAlign(&variable));
  variable.replaceInitializer(
      storage.constantFor(initializer != nullptr ? initializer : llvm::UndefValue::get(variable.getValueType())));
  if (initializer == nullptr) variable.setInitializer(nullptr);
}

}  // namespace

void run(llvm::Module& module, const Needs& needs, Budget& budget, std::vector<Diagnostic>& diagnostics) {
  Builder::Helpers helpers;
  Builder builder(module, helpers, &budget);
  const llvm::Instruction* culprit = nullptr;
  try {
    // These follow pointers, which the rewrite for traps may put in memory.
    removeConstantCasts(module);
    removeLocalAddressesFromConstants(module);
    // Before those that treat kernels apart, since it may move the body of one into a helper.
    endWorkItemsAtTraps(builder, needs, diagnostics);
    const std::size_t earlierDiagnostics = diagnostics.size();
    placeSampledImages(module, diagnostics);
    if (diagnostics.size() != earlierDiagnostics) return;
    separateChosenObjects(module);
    passEventsPrivately(module);
    renameBlockKernels(module);
    settleLocalMemory(module);
    movePrivateGlobals(module, culprit);
    separatePrintedStrings(module, diagnostics);
    placeSampledImages(module, diagnostics);  // Again, since blocks may have been split.
  } catch (const Refusal& refusal) {
    diagnostics.push_back(culprit != nullptr ? describe(refusal, *culprit->getFunction(), culprit->getDebugLoc())
                                             : Diagnostic{.code = refusal.code(), .message = refusal.what()});
    return;
  }

  Scanner scanner;
  Storage storage(module.getDataLayout(), scanner, budget);
  legalizeFunctions(builder, scanner, storage, budget, diagnostics);
  for (llvm::GlobalVariable& variable : module.globals()) {
    try {
      legalizeVariable(variable, scanner, storage);
    } catch (const Refusal& refusal) {
      diagnostics.push_back(
          {.code = refusal.code(),
           .message = "in variable " + mangle::sourceName(variable.getName()) + ": " + refusal.what()});
      if (budget.isSpent()) return;
    }
  }
}

}  // namespace ocl2spv::legalize
