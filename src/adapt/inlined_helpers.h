#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Marks the helpers that a driver gets right only if it inlines them at once, and their callers.
void markHelpersToInline(const Job& job);

}  // namespace ocl2spv::adapt
