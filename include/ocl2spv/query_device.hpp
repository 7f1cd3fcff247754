#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/target.hpp>

#include <cstddef>
#include <cstdint>

struct _cl_device_id;  // NOLINT(readability-identifier-naming): a cl_device_id points to it.

namespace ocl2spv {

/// The type of clGetDeviceInfo.
using GetDeviceInfo = std::int32_t (*)(_cl_device_id*, std::uint32_t, std::size_t, void*, std::size_t*);

/// The profile of a live device. The library does not link OpenCL, so an application passes clGetDeviceInfo, and a
/// runtime or a layer its own function. What the device does not answer stays empty or 0.
OCL2SPV_API DeviceProfile queryDevice(_cl_device_id* id, GetDeviceInfo getInfo);

}  // namespace ocl2spv
