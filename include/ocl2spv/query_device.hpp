// Makes a DeviceProfile from a live device. Header-only, so that the library itself never links OpenCL.
#pragma once

#include <ocl2spv/target.hpp>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ocl2spv {
namespace detail {

// By number, since the caller's OpenCL headers may be older than the device.
inline constexpr cl_device_info kIlVersion = 0x105B;
inline constexpr cl_device_info kFenceCapabilities = 0x1064;
inline constexpr cl_device_info kOpenClCFeatures = 0x106F;
inline constexpr cl_device_info kSpirvExtensions = 0x12BA;
inline constexpr cl_device_info kSubGroupSizesIntel = 0x4108;

/// A query that the device does not know gives an empty answer.
class DeviceQueries {
 public:
  DeviceQueries(cl_device_id device, decltype(&clGetDeviceInfo) getInfo) : device_(device), getInfo_(getInfo) {}

  template <typename Element>
  [[nodiscard]] std::vector<Element> list(cl_device_info query) const {
    std::size_t bytes = 0;
    if (getInfo_(device_, query, 0, nullptr, &bytes) != CL_SUCCESS || bytes % sizeof(Element) != 0) return {};
    std::vector<Element> elements(bytes / sizeof(Element));
    if (bytes == 0 || getInfo_(device_, query, bytes, static_cast<void*>(elements.data()), nullptr) != CL_SUCCESS)
      return {};
    return elements;
  }

  template <typename Number>
  [[nodiscard]] Number number(cl_device_info query) const {
    const std::vector<Number> numbers = list<Number>(query);
    return numbers.empty() ? 0 : numbers.front();
  }

  [[nodiscard]] std::string text(cl_device_info query) const {
    const std::vector<char> characters = list<char>(query);
    return {characters.begin(), std::ranges::find(characters, '\0')};
  }

  [[nodiscard]] std::vector<std::string> words(cl_device_info query) const {
    std::istringstream stream(text(query));
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
  }

 private:
  cl_device_id device_;
  decltype(&clGetDeviceInfo) getInfo_;
};

template <typename Element>
std::vector<Element> sortedSet(std::vector<Element> elements) {
  std::ranges::sort(elements);
  elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
  return elements;
}

inline Environment environmentOf(const DeviceQueries& device) {
  const std::vector<std::string> words = device.words(CL_DEVICE_VERSION);  // "OpenCL 3.0 vendor's text"
  const std::string version = words.size() > 1 ? words[1] : "";
  return parseEnvironment("opencl" + version).value_or(version < "2" ? Environment::OpenCL12 : Environment::OpenCL31);
}

inline std::vector<SpirvVersion> spirvVersionsOf(const DeviceQueries& device) {
  constexpr std::string_view kPrefix = "SPIR-V_";
  std::vector<SpirvVersion> versions;
  for (const std::string& word : device.words(kIlVersion)) {
    if (!word.starts_with(kPrefix)) continue;
    if (const auto version = parseSpirvVersion(word.substr(kPrefix.size()))) versions.push_back(*version);
  }
  return sortedSet(std::move(versions));
}

inline std::vector<std::string> featuresOf(const DeviceQueries& device) {
  struct NameVersion {
    cl_uint version;
    std::array<char, 64> name;
  };
  std::vector<std::string> features;
  for (const NameVersion& feature : device.list<NameVersion>(kOpenClCFeatures)) {
    features.emplace_back(feature.name.begin(), std::ranges::find(feature.name, '\0'));
  }
  // Before OpenCL 3.0, these had queries of their own.
  if (device.number<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != 0) features.emplace_back("__opencl_c_images");
  if (device.text(CL_DEVICE_PROFILE) == "FULL_PROFILE") features.emplace_back("__opencl_c_int64");
  return sortedSet(std::move(features));
}

inline std::vector<std::string> fenceCapabilitiesOf(const DeviceQueries& device) {
  constexpr std::array kBits{"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device", "all_devices"};
  const auto mask = device.number<cl_bitfield>(kFenceCapabilities);
  std::vector<std::string> capabilities;
  for (std::size_t bit = 0; bit < kBits.size(); ++bit) {
    if ((mask >> bit & 1) != 0) capabilities.emplace_back(kBits[bit]);
  }
  return capabilities;
}

}  // namespace detail

/// A runtime or a layer passes its own `getInfo`, to go round the loader.
inline DeviceProfile queryDevice(cl_device_id id, decltype(&clGetDeviceInfo) getInfo = clGetDeviceInfo) {
  const detail::DeviceQueries device(id, getInfo);
  DeviceProfile profile;
  profile.name = device.text(CL_DEVICE_NAME);
  profile.environment = detail::environmentOf(device);
  profile.addressBits = device.number<cl_uint>(CL_DEVICE_ADDRESS_BITS);
  profile.spirvVersions = detail::spirvVersionsOf(device);
  profile.extensions = detail::sortedSet(device.words(CL_DEVICE_EXTENSIONS));
  profile.features = detail::featuresOf(device);
  for (const char* name : device.list<const char*>(detail::kSpirvExtensions))
    profile.spirvExtensions.emplace_back(name);
  profile.fenceCapabilities = detail::fenceCapabilitiesOf(device);
  profile.localMemoryBytes = device.number<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  profile.maxWorkGroupSize = device.number<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  const auto itemSizes = device.list<std::size_t>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  profile.maxWorkItemSizes.assign(itemSizes.begin(), itemSizes.end());
  // PoCL lists every number below its work-group size, which is to say that it has no such limit.
  constexpr std::size_t kMostSubGroupSizes = 64;
  const auto subGroupSizes = device.list<std::size_t>(detail::kSubGroupSizesIntel);
  if (subGroupSizes.size() <= kMostSubGroupSizes)
    profile.subGroupSizes.assign(subGroupSizes.begin(), subGroupSizes.end());
  return profile;
}

}  // namespace ocl2spv
