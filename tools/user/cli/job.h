#pragma once

#include "command.h"
#include "confinement.h"

namespace ocl2spv::cli {

/// Makes one module, in a worker's process. Prints its diagnostics, and returns whether the module was written.
bool runJob(const Command& command, const Job& job, const Witness& witness);

}  // namespace ocl2spv::cli
