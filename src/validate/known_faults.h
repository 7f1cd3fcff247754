// Keeps the linked validator from refusing what the OpenCL environment allows.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <vector>

#include "inspect/binary.h"

namespace ocl2spv::validation {

/// The universal environment of the module's version. The OpenCL ones end at SPIR-V 1.2 and refuse Float16,
/// Int64Atomics, ImageMipmap and NamedBarrier, so the environment rules stand in for them.
spv_target_env environmentFor(const inspect::Binary& binary);

/// A copy in which the legal constructs that the validator refuses are replaced by ones that it takes, so that it goes
/// on to the rest. Their operands stay in use, and the environment rules check the constructs themselves.
std::vector<std::uint32_t> withoutKnownFaults(const inspect::Binary& binary);

}  // namespace ocl2spv::validation
