// Producers spell one thing in many ways. pipeline.cpp says what each pass guarantees.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::normalize {

void audit(Job& job);
void addressByElements(Job& job);
void repairVirtualBaseReads(Job& job);
void runConstructors(Job& job);
void guardEventChecks(Job& job);
void spellOutTerminations(Job& job);
void replaceEmptyAssembly(Job& job);
void defineCLibrary(Job& job);
void meetAccuracies(Job& job);
void unwrapExchanges(Job& job);
void spellOutBfloatAtomics(Job& job);
void moveGenericVariables(Job& job);
void placeCacheControls(Job& job);
void replaceBackendIntrinsics(Job& job);
void fitKernelArguments(Job& job);
void removeConstantCasts(Job& job);
void passEventsPrivately(Job& job);

}  // namespace ocl2spv::passes::normalize
