#pragma once

namespace ocl2spv::lower {

struct Context;

/// Writes the attributes and metadata of functions and variables as NonSemantic.AuxData, from which llvm-spirv -r
/// restores them. All of the functions and variables must be written.
void writeAuxiliaryData(Context& context);

}  // namespace ocl2spv::lower
