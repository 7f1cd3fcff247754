#include "target/device_features.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "target/features.h"

namespace ocl2spv::target {
namespace {

void addCoreFeatures(Environment version, FeatureNames& names) {
  const bool hasImages = names.contains("__opencl_c_images");
  for (const FeatureFacts& feature : kFeatures) {
    const bool needsImages = feature.name.find("_image") != std::string_view::npos;
    if (feature.isCoreIn(version) && (hasImages || !needsImages)) names.emplace(feature.name);
  }
  if (version == Environment::OpenCL31) names.emplace("__opencl_c_subgroups");
}

// Clang insists that these extensions and their features come together.
void addOtherSpellings(FeatureNames& names) {
  for (const std::string stem : {"fp64", "3d_image_writes"}) {
    const std::string extension = "cl_khr_" + stem;
    const std::string feature = "__opencl_c_" + stem;
    if (names.contains(extension) || names.contains(feature)) names.insert({extension, feature});
  }
}

/// A device that has an extension and names none of its optional parts is taken to have them all.
void addParts(std::string_view extension, std::string_view prefix, const std::vector<std::string>& parts,
              FeatureNames& names) {
  const bool namesOne = std::ranges::any_of(names, [&](const std::string& name) { return name.starts_with(prefix); });
  if (namesOne || !names.contains(extension)) return;
  for (const std::string& part : parts) names.insert(std::string(prefix) + part);
}

std::vector<std::string> floatAtomicParts(const FeatureNames& names) {
  std::vector<std::string> parts;
  for (const std::string bits : {"16", "32", "64"}) {
    if (bits != "32" && !names.contains("cl_khr_fp" + bits)) continue;
    for (const std::string& stem : {bits + "_global_atomic_", bits + "_local_atomic_"}) {
      parts.insert(parts.end(), {stem + "add", stem + "min_max"});
      if (bits == "16") parts.push_back(stem + "load_store");
    }
  }
  return parts;
}

}  // namespace

FeatureNames featuresOf(const DeviceProfile& device) {
  FeatureNames names(device.extensions.begin(), device.extensions.end());
  names.insert(device.features.begin(), device.features.end());
  addCoreFeatures(device.environment, names);
  addOtherSpellings(names);
  addParts("cl_khr_integer_dot_product", kDotProductParts, {"4x8bit", "4x8bit_packed"}, names);
  addParts("cl_khr_kernel_clock", kClockParts, {"device", "work_group", "sub_group"}, names);
  addParts("cl_ext_float_atomics", kFloatAtomicParts, floatAtomicParts(names), names);
  return names;
}

}  // namespace ocl2spv::target
