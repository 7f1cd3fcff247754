#pragma once

#include <string>

#include "lower/functions.h"

namespace ocl2spv::lower {

/// The OpName of a function, or of the entry point before it. SYCL's runtime finds its handler of assertions by name.
std::string nameFor(const Context& context, const FunctionRecord& record, spirv::Id id);

}  // namespace ocl2spv::lower
