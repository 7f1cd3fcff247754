#include "harness/conditions.h"

#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <stdexcept>

#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"

namespace ocl2spv::test {

Conditions& conditions() {
  static Conditions current;
  return current;
}

const DeviceProfile& currentProfile() {
  static const DeviceProfile profile = [] {
    if (!Device::current().isVulkan()) return queryDevice(Device::current().id(), clGetDeviceInfo);
    const ParsedDeviceProfile parsed =
        parseDeviceProfile(outputOf(onRuntime({buildPath("bin/ocl2spv-profile"), "--vulkan"})));
    if (!parsed.profile) throw std::runtime_error("ocl2spv-profile gives no profile for Vulkan");
    return *parsed.profile;
  }();
  return profile;
}

void suitCurrentDevice() {
  const Device& device = Device::current();
  if (device.has(kGenericPointers)) return;
  conditions().device = currentProfile();
}

Options withDevice(Options options) {
  if (!options.target.device) options.target.device = conditions().device;
  return options;
}

Options withFallbacks(Options options) {
  if (conditions().isBare) {
    options.target.device =
        deviceWithout({"cl_khr_fp16", "cl_khr_subgroup_", "cl_intel_subgroup", "cl_khr_extended_bit_ops",
                       "cl_khr_integer_dot", "__opencl_c_work_group_", "cl_ext_float_atomics", "__opencl_c_ext_fp"});
  } else if (Device::current().isPocl()) {
    options.target.device = deviceWithout({});
  }
  // As without a profile, so that the module suits the GPU's compiler too.
  if (options.target.device && !Device::current().isVulkan()) options.target.quirks = {{"all"}};
  return withDevice(std::move(options));
}

DeviceProfile deviceWithout(const std::vector<std::string_view>& prefixes) {
  DeviceProfile device = currentProfile();
  if (prefixes.empty()) return device;
  const auto goes = [&](const std::string& name) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
  };
  std::erase_if(device.extensions, goes);
  std::erase_if(device.features, goes);
  if (!isVulkan(device.environment)) device.environment = Environment::OpenCL30;  // A later one implies some of them.
  device.spirvExtensions.clear();
  return device;
}

}  // namespace ocl2spv::test
