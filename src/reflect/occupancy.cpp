#include "reflect/occupancy.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace ocl2spv::reflect {
namespace {

/// Where the driver chooses, the largest size, with which the most work-groups fit.
std::uint64_t subGroupSizeFor(const Kernel& kernel, const DeviceProfile& device) {
  if (kernel.requiredSubGroupSize != 0) return kernel.requiredSubGroupSize;
  if (device.preferredSubGroupSize != 0) return device.preferredSubGroupSize;
  return device.subGroupSizes.empty() ? 0 : std::ranges::max(device.subGroupSizes);
}

}  // namespace

std::optional<Occupancy> occupancyOf(const Kernel& kernel, const DeviceProfile& device, std::uint64_t givenSize) {
  std::uint64_t items = kernel.requiredWorkGroupSize ? 1 : givenSize;
  for (const std::uint64_t side : kernel.requiredWorkGroupSize.value_or(WorkGroupSize{1, 1, 1}))
    items = llvm::SaturatingMultiply(items, side);
  if (items == 0) return std::nullopt;
  const std::uint64_t subGroupSize = subGroupSizeFor(kernel, device);
  std::uint64_t subGroups = kernel.requiredSubGroupCount;
  if (subGroups == 0 && subGroupSize != 0) subGroups = llvm::divideCeil(items, subGroupSize);

  std::optional<Occupancy> least;
  const auto consider = [&](OccupancyLimit limit, std::uint64_t room, std::uint64_t need, bool isOfWorkGroup) {
    if (room == 0 || need == 0 || (least && least->workGroups <= room / need)) return;
    least = Occupancy{items, subGroupSize, room / need, limit, isOfWorkGroup};
  };
  if (items > device.maxWorkGroupSize) consider(OccupancyLimit::WorkItems, device.maxWorkGroupSize, items, false);
  consider(OccupancyLimit::WorkItems, device.computeUnitWorkItems, items, false);
  consider(OccupancyLimit::SubGroups, device.computeUnitSubGroups, subGroups, false);
  // OpenCL only promises that a compute unit holds one work-group of the largest size.
  if (!least) consider(OccupancyLimit::WorkItems, device.maxWorkGroupSize, items, true);
  const bool lacksOwn = device.computeUnitLocalMemoryBytes == 0;
  consider(OccupancyLimit::LocalMemory, lacksOwn ? device.localMemoryBytes : device.computeUnitLocalMemoryBytes,
           kernel.localMemoryBytes, lacksOwn);
  return least;
}

}  // namespace ocl2spv::reflect
