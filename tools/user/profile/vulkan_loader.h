#pragma once

#include <ocl2spv/target.hpp>

#include <string>
#include <vector>

namespace ocl2spv {

struct FoundDevice {
  DeviceProfile profile;
  std::string problem;  ///< Why it cannot run a module. The profile then has only a name.
};

/// The Vulkan devices of this machine. Throws std::runtime_error if it has no Vulkan.
std::vector<FoundDevice> findVulkanDevices();

}  // namespace ocl2spv
