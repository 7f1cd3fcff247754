#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <span>
#include <vector>

#include "input/unit.h"

namespace ocl2spv::input {

enum class Purpose : std::uint8_t { Translation, Optimisation };

/// What the output must offer. All else is kept only if these reach it.
struct Roots {
  std::vector<llvm::GlobalValue*> globals;
  bool isLibrary = false;
  Purpose purpose = Purpose::Translation;
};

/// May add warnings to `diagnostics`.
Roots findRoots(std::span<Unit> units, const Options& options, Purpose purpose, std::vector<Diagnostic>& diagnostics);

/// Gives calls of kernels the convention of ordinary calls. Old clangs do not, and today's verifier refuses that.
void repairKernelCalls(llvm::Module& module);

/// Leaves as entry points and exports only what should be, and replaces aliases. The module is linked and verified.
void settleLinkage(llvm::Module& module, const Options& options, bool isLibrary);

}  // namespace ocl2spv::input
