#include "harness/conditions.h"

#include <ocl2spv/query_device.hpp>

#include <algorithm>

#include "harness/runtime.h"

namespace ocl2spv::test {

Conditions& conditions() {
  static Conditions current;
  return current;
}

void suitCurrentDevice() {
  const Device& device = Device::current();
  if (device.has(kGenericPointers)) return;
  conditions().device = queryDevice(device.id(), clGetDeviceInfo);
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
  if (options.target.device) options.target.quirks = {{"all"}};
  return withDevice(std::move(options));
}

DeviceProfile deviceWithout(const std::vector<std::string_view>& prefixes) {
  DeviceProfile device = queryDevice(Device::current().id(), clGetDeviceInfo);
  if (prefixes.empty()) return device;
  const auto goes = [&](const std::string& name) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
  };
  std::erase_if(device.extensions, goes);
  std::erase_if(device.features, goes);
  device.environment = Environment::OpenCL30;  // A later version implies some of them.
  device.spirvExtensions.clear();
  return device;
}

}  // namespace ocl2spv::test
