#pragma once

#include "isolate/wire.h"

namespace ocl2spv::source {

/// What the functions of <ocl2spv/source.hpp> do in this process.
SourceResult run(const isolate::SourceRequest& request);

/// Names the input, and adds to the diagnostics and to the log.
void report(Diagnostic diagnostic, const isolate::SourceRequest& request, SourceResult& result);

}  // namespace ocl2spv::source
