#pragma once

namespace ocl2spv::lower {

struct Context;

/// Reports recursion, and extends each function's built-in variables and contraction to its whole call tree.
void summariseCallTrees(Context& context);

}  // namespace ocl2spv::lower
