#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

namespace ocl2spv::legalize {

/// Moves each __spirv_SampledImage call to where its result is used, or adds an error where that cannot be done.
/// It looks only at the declarations of a module that has no such call.
void placeSampledImages(llvm::Module& module, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::legalize
