#pragma once

#include <span>

#include "input/roots.h"
#include "input/symbols.h"
#include "input/unit.h"
#include "support/budget.h"
#include "support/sights.h"

namespace ocl2spv::input {

/// Reads the bodies that `roots` reach through calls, constants and initialisers, and erases every other function
/// and variable without reading it. Refuses constants and metadata that nest too deeply.
Sights keepReached(std::span<Unit> units, const Symbols& symbols, const Roots& roots, bool keepsDebugInfo,
                   Budget& budget);

}  // namespace ocl2spv::input
