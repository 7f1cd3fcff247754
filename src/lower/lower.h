#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <vector>

#include "support/budget.h"
#include "target/rules.h"

namespace ocl2spv::lower {

/// Writes a legalised module as SPIR-V in one walk. Returns no words after adding errors to `diagnostics`; it goes on
/// after an error, so that one run reports them all. All that it changes is the notes of fallbacks.
std::vector<std::uint32_t> run(llvm::Module& source, bool isLibrary, const Options& options, const target::Rules& rules,
                               const VulkanInterface& vulkan, Budget& budget, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::lower
