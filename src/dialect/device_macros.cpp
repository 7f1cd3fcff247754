#include "dialect/device_macros.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "target/features.h"

namespace ocl2spv::dialect {
namespace {

void addCoreFeatures(Environment version, MacroNames& macros) {
  const bool hasImages = macros.contains("__opencl_c_images");
  for (const target::FeatureFacts& feature : target::kFeatures) {
    const bool needsImages = feature.name.find("_image") != std::string_view::npos;
    if (feature.isCoreIn(version) && (hasImages || !needsImages)) macros.emplace(feature.name);
  }
  if (version >= Environment::OpenCL31) macros.emplace("__opencl_c_subgroups");
}

// Clang insists that these extensions and their features come together.
void addOtherSpellings(MacroNames& macros) {
  for (const std::string stem : {"fp64", "3d_image_writes"}) {
    const std::string extension = "cl_khr_" + stem;
    const std::string feature = "__opencl_c_" + stem;
    if (macros.contains(extension) || macros.contains(feature)) macros.insert({extension, feature});
  }
}

/// A device that has an extension and names none of its optional parts is taken to have them all.
void addParts(std::string_view extension, std::string_view prefix, const std::vector<std::string>& parts,
              MacroNames& macros) {
  const bool namesOne = std::ranges::any_of(macros, [&](const std::string& name) { return name.starts_with(prefix); });
  if (namesOne || !macros.contains(extension)) return;
  for (const std::string& part : parts) macros.insert(std::string(prefix) + part);
}

std::vector<std::string> floatAtomicParts(const MacroNames& macros) {
  std::vector<std::string> parts;
  for (const std::string bits : {"16", "32", "64"}) {
    if (bits != "32" && !macros.contains("cl_khr_fp" + bits)) continue;
    for (const std::string& stem : {bits + "_global_atomic_", bits + "_local_atomic_"}) {
      parts.insert(parts.end(), {stem + "add", stem + "min_max"});
      if (bits == "16") parts.push_back(stem + "load_store");
    }
  }
  return parts;
}

}  // namespace

MacroNames macrosOf(const DeviceProfile& device) {
  MacroNames macros(device.extensions.begin(), device.extensions.end());
  macros.insert(device.features.begin(), device.features.end());
  addCoreFeatures(device.environment, macros);
  addOtherSpellings(macros);
  addParts("cl_khr_integer_dot_product", target::kDotProductParts, {"4x8bit", "4x8bit_packed"}, macros);
  addParts("cl_khr_kernel_clock", target::kClockParts, {"device", "work_group", "sub_group"}, macros);
  addParts("cl_ext_float_atomics", target::kFloatAtomicParts, floatAtomicParts(macros), macros);
  return macros;
}

}  // namespace ocl2spv::dialect
