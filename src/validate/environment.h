// The rules of the OpenCL SPIR-V Environment specification. These functions expect words that SPIRV-Tools has passed.
#pragma once

#include <ocl2spv/validate.hpp>

#include "inspect/binary.h"
#include "target/rules.h"
#include "validate/findings.h"

namespace ocl2spv::validation {

/// The head, the declarations, the imports and the call graph.
void checkModule(const inspect::Binary& binary, const Target& target, const ValidationOptions& options,
                 Findings& findings);

/// The arguments and execution modes of entry points.
void checkKernels(const inspect::Binary& binary, Findings& findings);

/// Every instruction by itself.
void checkInstructions(const inspect::Binary& binary, const target::Rules& rules, Findings& findings);

/// In place of those three, if the module or the target is for Vulkan. SPIRV-Tools knows the rules of that environment.
void checkShader(const inspect::Binary& binary, const Target& target, Findings& findings);

}  // namespace ocl2spv::validation
