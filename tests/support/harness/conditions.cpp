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
  conditions().device = queryDevice(device.id(), clGetDeviceInfo);
}

Options withDevice(Options options) {
  if (!options.target.device) options.target.device = conditions().device;
  return options;
}

}  // namespace ocl2spv::test
