#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>

#include <vector>

namespace ocl2spv::legalize {

/// Gives a kernel argument that OpenCL does not have the legal form with the same bytes: an aggregate, also one that
/// comes by reference, becomes a byval struct, and a generic pointer a global one, as does one in space 0 that is only
/// cast to global. It comes before the other rewrites, which see to the types inside such a struct.
void fitKernelArguments(llvm::Module& module, bool isLibrary, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::legalize
