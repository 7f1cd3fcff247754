#include "reflect/device_limits.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

namespace ocl2spv::reflect {
namespace {

using std::to_string;

void checkWorkGroupSize(const WorkGroupSize& size, const DeviceProfile& device, std::vector<std::string>& faults) {
  std::uint64_t items = 1;
  for (std::size_t dimension = 0; dimension < size.size(); ++dimension) {
    items = llvm::SaturatingMultiply<std::uint64_t>(items, size[dimension]);
    const std::uint64_t most = dimension < device.maxWorkItemSizes.size() ? device.maxWorkItemSizes[dimension] : 0;
    if (most == 0 || size[dimension] <= most) continue;
    faults.push_back("requires a work-group size of " + to_string(size[dimension]) + " in dimension " +
                     to_string(dimension) + ", but the device allows " + to_string(most));
  }
  if (device.maxWorkGroupSize != 0 && items > device.maxWorkGroupSize) {
    faults.push_back("requires work-groups of " + to_string(items) + " work-items, but the device allows " +
                     to_string(device.maxWorkGroupSize));
  }
}

void checkSubGroupSize(std::uint32_t size, const DeviceProfile& device, std::vector<std::string>& faults) {
  if (size == 0 || device.subGroupSizes.empty() || std::ranges::count(device.subGroupSizes, size) != 0) return;
  std::string offered;
  for (const std::uint64_t each : device.subGroupSizes) offered += (offered.empty() ? "" : ", ") + to_string(each);
  if (offered == "0") offered = "none that all of its members share";
  faults.push_back("requires the sub-group size " + to_string(size) + ", but the device has " + offered);
}

}  // namespace

void fitToDevice(Kernel& kernel, const DeviceProfile& device, std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> faults;
  if (device.localMemoryBytes != 0 && kernel.localMemoryBytes != 0) {
    kernel.workGroupsInLocalMemory = device.localMemoryBytes / kernel.localMemoryBytes;
    if (kernel.localMemoryBytes > device.localMemoryBytes) {
      faults.push_back("uses " + to_string(kernel.localMemoryBytes) + " bytes of local memory, but the device has " +
                       to_string(device.localMemoryBytes));
    }
  }
  if (kernel.requiredWorkGroupSize) checkWorkGroupSize(*kernel.requiredWorkGroupSize, device, faults);
  checkSubGroupSize(kernel.requiredSubGroupSize, device, faults);
  for (const std::string& fault : faults) {
    diagnostics.push_back(
        {.code = Code::LimitExceeded, .message = "kernel " + kernel.name + " " + fault, .function = kernel.name});
  }
}

}  // namespace ocl2spv::reflect
