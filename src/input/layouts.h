#pragma once

#include <llvm/IR/DataLayout.h>

#include <span>

#include "input/unit.h"

namespace ocl2spv::input {

/// The data layout for the linked program. All inputs lay OpenCL's own types out alike, but they may differ on others,
/// such as i128. This is a layout under which each input's memory stays as it is; if there is none, they conflict.
llvm::DataLayout commonLayout(std::span<const Unit> units);

}  // namespace ocl2spv::input
