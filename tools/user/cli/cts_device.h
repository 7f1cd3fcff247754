#pragma once

#include <ocl2spv/target.hpp>

#include <string>
#include <string_view>

namespace ocl2spv::cli {

/// Reads the KEY=VALUE lines in which the conformance test suite describes its device. Throws Failure.
DeviceProfile parseCtsDeviceInfo(std::string_view text, const std::string& path);

}  // namespace ocl2spv::cli
