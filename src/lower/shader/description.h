#pragma once

#include "lower/context.h"

namespace ocl2spv::lower {

/// Writes the work-group's size, and says in NonSemantic.ClspvReflection what the host must give.
void describeInterface(Context& context, const VulkanInterface& interface);

}  // namespace ocl2spv::lower
