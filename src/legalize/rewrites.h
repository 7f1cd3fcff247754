#pragma once

#include <llvm/IR/DebugLoc.h>
#include <llvm/IR/Function.h>

#include "legalize/builder.h"
#include "legalize/scan.h"
#include "legalize/storage.h"

namespace ocl2spv::legalize {

/// The work on one function, which has no unreachable block.
struct Job {
  llvm::Function* function;  ///< A rewrite that changes the signature puts the new function here.
  Scanner& scanner;
  Storage& storage;
  Builder& builder;  ///< Its debug location is where a Refusal is reported.

  /// Calls `rewrite` on each instruction that has `finding`, with the builder just before it. The value returned takes
  /// the instruction's place: the instruction itself if it was changed in place, null if it has no result.
  void replaceEach(Finding finding, llvm::function_ref<llvm::Value*(llvm::Instruction&)> rewrite);
};

// Each of these removes one Finding from a function, and may bring in others. Each has its own file.
void expandConstants(Job& job);
void spellOutConversions(Job& job);
void rewriteMemoryTypes(Job& job);
void expandIntrinsics(Job& job);
void computeBfloatsAsFloats(Job& job);
void splitVectors(Job& job);
void expandWideOperations(Job& job);
void splitIntegers(Job& job);
void rewriteBooleans(Job& job);
void alignAccesses(Job& job);
void splitAggregateSelects(Job& job);
void splitLongSwitches(Job& job);
void splitLongPhis(Job& job);

}  // namespace ocl2spv::legalize
