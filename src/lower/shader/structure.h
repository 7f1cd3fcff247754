#pragma once

#include "lower/function_writer.h"

namespace ocl2spv::lower {

/// Writes the blocks of the writer's function as nested selections and loops.
void writeStructured(FunctionWriter& writer);

}  // namespace ocl2spv::lower
