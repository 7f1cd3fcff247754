#pragma once

#include "adapt/adapt.h"

namespace ocl2spv::adapt {

/// Makes traps of the ways to end a work-item that the target or the program lacks: an abort, a failed assertion, a
/// call of a pure virtual function.
void spellOutTerminations(const Job& job);

}  // namespace ocl2spv::adapt
