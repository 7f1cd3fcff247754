#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

#include "legalize/builder.h"

namespace ocl2spv::legalize {

/// Makes each trap end its work-item, and adds a diagnostic where that cannot be made right. In a module without a trap
/// it looks only at the declarations.
void endWorkItemsAtTraps(Builder& builder, bool isLibrary, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::legalize
