#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Passes most arguments of a helper with very many in memory, which leaves room for those that rewrites add.
void packLongSignatures(const Job& job);

/// Wraps in a struct each array that a helper takes or returns, since Intel's GPU compiler crashes on it.
void wrapArraysInSignatures(const Job& job);

}  // namespace ocl2spv::adapt
