#pragma once

namespace ocl2spv::lower {

struct Context;

/// Keeps or refuses what !spirv.ExecutionMode asks for functions that are no kernels.
void applyModesOfHelpers(Context& context);

/// Writes each kernel's entry point, execution modes and argument strings. It comes last, since what an entry point
/// lists depends on the module's final version.
void writeEntryPoints(Context& context);

}  // namespace ocl2spv::lower
