#pragma once

#include "passes/job.h"

namespace ocl2spv::passes {

/// Rewrites a verified module until SPIR-V can express all of it and it suits the target. Adds the time of each pass
/// and the IR that the options ask for to `result`. After an error the module is fit only to be destroyed.
void run(Job& job, Result& result);

}  // namespace ocl2spv::passes
