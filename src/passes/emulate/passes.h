// What the target lacks is made of what it has. pipeline.cpp says what each pass guarantees.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::emulate {

void settleFunctionPointers(Job& job);
void narrowPrintedFloats(Job& job);
void readCounters(Job& job);
void linkFallbacks(Job& job);
void endWorkItemsAtTraps(Job& job);
void linkGroupFallbacks(Job& job);
void clearLocalVariables(Job& job);
void moveGlobalConstants(Job& job);
void redirectTableReads(Job& job);
void resolveGenericPointers(Job& job);

}  // namespace ocl2spv::passes::emulate
