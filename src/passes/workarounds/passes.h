// Each of these avoids a driver's fault, which its row in target/quirks.h describes.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::workarounds {

void makeLoopsReducible(Job& job);
void inlineEventHelpers(Job& job);
void renameBlockKernels(Job& job);
void wrapLongLocalVectors(Job& job);
void handDownLocalVariables(Job& job);
void makeAddressesRelative(Job& job);
void alignLocalAccesses(Job& job);
void repeatChosenLoads(Job& job);
void pinMergedVariables(Job& job);
void hideBareAddresses(Job& job);
void wrapArraysInSignatures(Job& job);
void markHelpersToInline(Job& job);
void forkBeforeLoops(Job& job);
void fixLastingLoads(Job& job);

}  // namespace ocl2spv::passes::workarounds
