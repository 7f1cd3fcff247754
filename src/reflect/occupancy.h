#pragma once

#include <ocl2spv/reflection.hpp>

#include <cstdint>
#include <optional>

namespace ocl2spv::reflect {

/// `givenSize` counts for a kernel that requires no size, and is 0 if there is none.
std::optional<Occupancy> occupancyOf(const Kernel& kernel, const DeviceProfile& device, std::uint64_t givenSize);

}  // namespace ocl2spv::reflect
