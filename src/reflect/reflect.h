#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/diagnostic.hpp>
#include <ocl2spv/reflection.hpp>
#include <ocl2spv/target.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace ocl2spv::reflect {

/// The facts of the finished module `words`. Only the kernels' arguments are read from `source`, which it was lowered
/// from. Adds an error for each limit of the target's device that a kernel passes.
Reflection describe(const llvm::Module& source, std::span<const std::uint32_t> words, const Target& target,
                    std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::reflect
