// Faster code with the same meaning. pipeline.cpp says what each pass guarantees.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::optimize {

void selectInShortArrays(Job& job);
void aggregateAtomics(Job& job);

}  // namespace ocl2spv::passes::optimize
