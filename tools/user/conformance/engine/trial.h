// The work on one case. All that reads the case or a module runs in a child process.
#pragma once

#include "engine/results.h"
#include "engine/settings.h"

namespace ocl2spv::conformance {

/// Fills in the symbols and the families.
void inspect(Case& subject, const Settings& settings, const Scratch& scratch);

/// Translates with `command`, in which {in}, {out} and {env} are replaced, and validates what it writes.
Outcome judge(const Case& subject, const Column& column, const Words& command, const Settings& settings,
              const Scratch& scratch);

}  // namespace ocl2spv::conformance
