#pragma once

#include "command.h"
#include "source_input.h"

namespace ocl2spv::cli {

/// Makes one module and prints its diagnostics. It is all that its process does. The front end may be null.
ExitStatus runJob(const Command& command, const Job& job, const FrontEnd* frontEnd);

}  // namespace ocl2spv::cli
