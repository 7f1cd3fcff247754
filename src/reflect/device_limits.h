#pragma once

#include <ocl2spv/diagnostic.hpp>
#include <ocl2spv/reflection.hpp>

#include <vector>

namespace ocl2spv::reflect {

/// Adds an error for each limit that the kernel passes, and fills in how many of its work-groups fit in local memory.
void fitToDevice(Kernel& kernel, const DeviceProfile& device, std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::reflect
