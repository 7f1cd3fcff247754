#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Reads and writes short private arrays by selection where the index is a variable. Each element can then have a
/// register of its own, where a driver would otherwise use memory, or index registers one work-item at a time.
void selectInShortArrays(const Job& job);

}  // namespace ocl2spv::adapt
