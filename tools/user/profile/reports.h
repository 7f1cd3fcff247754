// Profiles from what other programs print about a device. Both throw std::runtime_error, naming the file.
#pragma once

#include <ocl2spv/target.hpp>

#include <string>
#include <vector>

namespace ocl2spv {

/// The devices in the output of `clinfo --json`, platform after platform.
std::vector<DeviceProfile> readClinfo(const std::string& path);

/// From the folder in which `ocloc query` has left its files, or from one file that has its outputs in any order.
DeviceProfile readOclocQueries(const std::string& path);

}  // namespace ocl2spv
