#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "support/budget.h"

namespace ocl2spv::reflect {

/// The facts of the finished module `words`. Only the kernels' arguments are read from `source`, which it was lowered
/// from. Adds an error for each limit of the target's device that a kernel passes.
Reflection describe(const llvm::Module& source, std::span<const std::uint32_t> words, const Options& options,
                    Budget& budget, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::reflect
