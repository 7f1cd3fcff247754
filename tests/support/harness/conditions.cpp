#include "harness/conditions.h"

#include <ocl2spv/query_device.hpp>

#include "harness/runtime.h"

namespace ocl2spv::test {

Conditions& conditions() {
  static Conditions current;
  return current;
}

void suitCurrentDevice() {
  const Device& device = Device::current();
  if (device.has(kGenericPointers)) return;
  DeviceProfile profile = queryDevice(device.id(), clGetDeviceInfo);
  if (device.isMesa()) {
    // Mesa announces only the least orders and scopes, but runs all that stay within the device.
    profile.features.insert(
        profile.features.end(),
        {"__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst", "__opencl_c_atomic_scope_device"});
    profile.fenceCapabilities = {"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device"};
  }
  conditions().device = profile;
}

Options withDevice(Options options) {
  if (!options.target.device) options.target.device = conditions().device;
  return options;
}

}  // namespace ocl2spv::test
