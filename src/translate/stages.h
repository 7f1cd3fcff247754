// The translation in two halves, so that Clang and an optimiser can work on the module between them.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <span>

#include "support/owned_module.h"

namespace ocl2spv {

/// Reads trusted inputs and links what the kernels and exports reach. The result gets the diagnostics and the time.
OwnedModule gather(std::span<const Input> inputs, const Options& options, Result& result);

/// The module's identifier is its name in diagnostics.
Result translate(OwnedModule module, const Options& options);

}  // namespace ocl2spv
