// What no SPIR-V can express is rewritten. pipeline.cpp says what each pass guarantees.
#pragma once

#include "passes/job.h"
#include "passes/legalize/scan.h"
#include "passes/legalize/storage.h"

namespace ocl2spv::passes::legalize {

void packLongSignatures(Job& job);
void placeLateAllocas(Job& job);
void removeLocalAddressesFromConstants(Job& job);
void placeSampledImages(Job& job);
void separateChosenObjects(Job& job);
void movePrivateGlobals(Job& job);
void separatePrintedStrings(Job& job);
void removePoison(Job& job);
void removeAnnotations(Job& job);
void rewriteVariableTypes(Job& job);

/// The work on one function, which has no unreachable block.
struct FunctionJob {
  Function* function;  ///< A pass that changes the signature puts the new function here.
  Scanner& scanner;
  Storage& storage;
  Builder& builder;  ///< Its debug location is where a Refusal is reported.
  const target::Rules& rules;

  /// Calls `rewrite` on each instruction that has `finding`, with the builder just before it. The value returned takes
  /// the instruction's place: the instruction itself if it was changed in place, null if it has no result.
  void replaceEach(Finding finding, llvm::function_ref<Value*(Instruction&)> rewrite);
};

/// Scans each function and calls `rewrite` with the findings, again and again until that returns false.
void scanFunctions(Job& job, llvm::function_ref<bool(FunctionJob&, Findings)> rewrite);

// Each of these removes one Finding from a function, and may bring in others.
void expandConstants(FunctionJob& job);
void spellOutConversions(FunctionJob& job);
void rewriteMemoryTypes(FunctionJob& job);
void expandIntrinsics(FunctionJob& job);
void computeShortFloatsAsFloats(FunctionJob& job);
void splitVectors(FunctionJob& job);
void expandWideOperations(FunctionJob& job);
void splitIntegers(FunctionJob& job);
void rewriteBooleans(FunctionJob& job);
void splitAggregateSelects(FunctionJob& job);
void splitLongSwitches(FunctionJob& job);
void splitLongPhis(FunctionJob& job);

}  // namespace ocl2spv::passes::legalize
