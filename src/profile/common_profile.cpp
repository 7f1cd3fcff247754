// Several devices as one, which has what each of them has.
#include <ocl2spv/target.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include "target/device_features.h"
#include "target/rules.h"

namespace ocl2spv {
namespace {

/// 0 is a limit that is not known.
void lowerLimit(std::uint64_t& limit, std::uint64_t other) {
  if (limit == 0 || (other != 0 && other < limit)) limit = other;
}

void keepShared(auto& list, const auto& other) {
  std::erase_if(list, [&](const auto& entry) { return std::ranges::count(other, entry) == 0; });
}

/// The same device, with all written out that its version or its extensions imply.
DeviceProfile spelledOut(DeviceProfile device) {
  const Target target{.device = device};
  const target::Rules rules(target);
  target::FeatureNames names = target::featuresOf(device);
  if (rules.allowsOpenClFeature("cl_khr_subgroups")) names.emplace("__opencl_c_subgroups");
  if (rules.allowsOpenClFeature("__opencl_c_int64")) names.emplace("__opencl_c_int64");
  device.extensions.clear();
  device.features.clear();
  for (const std::string& name : names) (name.starts_with("__") ? device.features : device.extensions).push_back(name);
  for (const target::ExtensionFacts& extension : target::kExtensions) {
    if (rules.grantsSpirvExtension(target::Extension::named(extension.name)) &&
        std::ranges::count(device.spirvExtensions, extension.name) == 0)
      device.spirvExtensions.emplace_back(extension.name);
  }
  if (device.environment != Environment::OpenCL12 && device.environment < Environment::OpenCL30)
    device.fenceCapabilities = {"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device", "all_devices"};
  return device;
}

/// An extension of which no part is named would claim them all.
void dropIfHollow(DeviceProfile& device, std::string_view extension, std::string_view prefix) {
  if (std::ranges::any_of(device.features, [&](const std::string& name) { return name.starts_with(prefix); })) return;
  std::erase(device.extensions, extension);
  std::erase_if(device.spirvExtensions,
                [&](const std::string& name) { return target::Extension::named(name).feature().name() == extension; });
}

void shareFeatures(DeviceProfile& common, const DeviceProfile& other) {
  if (isVulkan(common.environment)) {
    common.environment = std::min(common.environment, other.environment);
  } else if (common.environment != other.environment) {
    // OpenCL 3.0 is the version that implies nothing.
    const bool isOld = std::min(common.environment, other.environment) == Environment::OpenCL12;
    common.environment = isOld ? Environment::OpenCL12 : Environment::OpenCL30;
  }
  keepShared(common.extensions, other.extensions);
  keepShared(common.features, other.features);
  keepShared(common.spirvExtensions, other.spirvExtensions);
  keepShared(common.floatControls, other.floatControls);
  keepShared(common.fenceCapabilities, other.fenceCapabilities);
  dropIfHollow(common, "cl_ext_float_atomics", target::kFloatAtomicParts);
  dropIfHollow(common, "cl_khr_integer_dot_product", target::kDotProductParts);
  dropIfHollow(common, "cl_khr_kernel_clock", target::kClockParts);
  if (common.spirvVersions.empty() ||
      (!other.spirvVersions.empty() && std::ranges::max(other.spirvVersions) < std::ranges::max(common.spirvVersions)))
    common.spirvVersions = other.spirvVersions;
  common.takesNoSpirv |= other.takesNoSpirv;
}

void shareLimits(DeviceProfile& common, const DeviceProfile& other) {
  for (const auto limit :
       {&DeviceProfile::localMemoryBytes, &DeviceProfile::maxWorkGroupSize, &DeviceProfile::maxParameterBytes,
        &DeviceProfile::computeUnitLocalMemoryBytes, &DeviceProfile::computeUnitWorkItems,
        &DeviceProfile::computeUnitSubGroups, &DeviceProfile::maxPushConstantBytes, &DeviceProfile::printfBufferBytes})
    lowerLimit(common.*limit, other.*limit);
  common.maxWorkItemSizes.resize(std::max(common.maxWorkItemSizes.size(), other.maxWorkItemSizes.size()));
  for (std::size_t i = 0; i < other.maxWorkItemSizes.size(); ++i)
    lowerLimit(common.maxWorkItemSizes[i], other.maxWorkItemSizes[i]);
  if (common.preferredSubGroupSize != other.preferredSubGroupSize) common.preferredSubGroupSize = 0;
  if (common.subGroupSizes.empty()) common.subGroupSizes = other.subGroupSizes;
  if (other.subGroupSizes.empty()) return;
  keepShared(common.subGroupSizes, other.subGroupSizes);
  if (common.subGroupSizes.empty()) common.subGroupSizes = {0};  // An empty list would allow any size.
}

ParsedDeviceProfile refusal(std::string reason) {
  return {.diagnostics = {{.code = Code::InvalidOption, .message = std::move(reason)}}};
}

}  // namespace

ParsedDeviceProfile commonProfile(const std::vector<DeviceProfile>& devices) {
  if (devices.empty()) return refusal("there is no device");
  DeviceProfile common = devices.front();
  for (const DeviceProfile& device : devices) {
    if (device == common) continue;
    if (common.addressBits != 0 && device.addressBits != 0 && common.addressBits != device.addressBits) {
      return refusal("no module suits both \"" + common.name + "\" and \"" + device.name +
                     "\", since their addresses differ in width");
    }
    if (isVulkan(common.environment) != isVulkan(device.environment))
      return refusal("no module suits both a device for OpenCL and one for Vulkan");
    common = spelledOut(std::move(common));
    common.name += " + " + device.name;
    common.addressBits = std::max(common.addressBits, device.addressBits);
    // An unknown driver gets the workarounds for all.
    if (common.driver != device.driver || common.driverVersion != device.driverVersion)
      common.driver = common.driverVersion = "";
    shareFeatures(common, spelledOut(device));
    shareLimits(common, device);
  }
  return {.profile = std::move(common)};
}

}  // namespace ocl2spv
