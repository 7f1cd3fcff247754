#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

#include "legalize/builder.h"
#include "legalize/legalize.h"

namespace ocl2spv::legalize {

/// Makes each trap end its work-item, and adds a diagnostic where that cannot be made right. Where the driver needs it,
/// a kernel without a trap gets the same unconditional barriers as one with.
void endWorkItemsAtTraps(Builder& builder, const Needs& needs, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::legalize
