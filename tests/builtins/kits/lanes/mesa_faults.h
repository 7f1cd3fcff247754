// The builtins that Mesa 25.0 gets wrong whoever compiles the program. docs/reference/runtime-faults.md has the
// symptoms.
#pragma once

#include "batch.h"

namespace ocl2spv::test {

/// Mesa aborts on the call, since its library lacks the function.
bool isMissingOnMesa(const Case& one);

/// The results differ from the host's, from Mesa's own compiler too.
bool isWrongOnMesa(const Case& one);

}  // namespace ocl2spv::test
