#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "profile/queries.h"
#include "target/features.h"

namespace ocl2spv {
namespace {

using profile::Query;

/// A query that the device does not know gives an empty answer.
class DeviceQueries {
 public:
  DeviceQueries(_cl_device_id* device, GetDeviceInfo getInfo) : device_(device), getInfo_(getInfo) {}

  template <typename Element>
  [[nodiscard]] std::vector<Element> list(Query query) const {
    std::size_t bytes = 0;
    if (!ask(query, 0, nullptr, &bytes) || bytes == 0 || bytes % sizeof(Element) != 0) return {};
    std::vector<Element> elements(bytes / sizeof(Element));
    if (!ask(query, bytes, static_cast<void*>(elements.data()), nullptr)) return {};
    return elements;
  }

  template <typename Number>
  [[nodiscard]] Number number(Query query) const {
    const std::vector<Number> numbers = list<Number>(query);
    return numbers.empty() ? 0 : numbers.front();
  }

  [[nodiscard]] std::string text(Query query) const {
    const std::vector<char> characters = list<char>(query);
    return {characters.begin(), std::ranges::find(characters, '\0')};
  }

  [[nodiscard]] std::vector<std::string> words(Query query) const {
    std::istringstream stream(text(query));
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
  }

 private:
  bool ask(Query query, std::size_t room, void* answer, std::size_t* bytes) const {
    return getInfo_(device_, static_cast<std::uint32_t>(query), room, answer, bytes) == 0;
  }

  _cl_device_id* device_;
  GetDeviceInfo getInfo_;
};

template <typename Element>
std::vector<Element> sortedSet(std::vector<Element> elements) {
  std::ranges::sort(elements);
  elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
  return elements;
}

Environment environmentOf(const DeviceQueries& device) {
  const std::vector<std::string> words = device.words(Query::Version);  // "OpenCL 3.0 vendor's text"
  const std::string version = words.size() > 1 ? words[1] : "";
  return parseEnvironment("opencl" + version).value_or(version < "2" ? Environment::OpenCL12 : Environment::OpenCL31);
}

std::vector<SpirvVersion> spirvVersionsOf(const DeviceQueries& device) {
  constexpr std::string_view kPrefix = "SPIR-V_";
  std::vector<SpirvVersion> versions;
  for (const std::string& word : device.words(Query::IlVersion)) {
    if (!word.starts_with(kPrefix)) continue;
    if (const auto version = parseSpirvVersion(word.substr(kPrefix.size()))) versions.push_back(*version);
  }
  return sortedSet(std::move(versions));
}

/// Devices need not list the optional parts of an extension among their features, but they must answer these queries.
void addParts(const DeviceQueries& device, const DeviceProfile& profile, std::vector<std::string>& features) {
  const auto has = [&](std::string_view name) { return std::ranges::count(profile.extensions, name) != 0; };
  const auto add = [&](Query query, unsigned firstBit, const std::string& prefix,
                       const std::vector<const char*>& ends) {
    const std::uint64_t mask = device.number<std::uint64_t>(query) >> firstBit;
    for (std::size_t bit = 0; bit < ends.size(); ++bit) {
      if ((mask >> bit & 1) != 0 && ends[bit] != nullptr) features.push_back(prefix + ends[bit]);
    }
  };
  if (has("cl_khr_integer_dot_product") || profile.environment >= Environment::OpenCL31) {
    add(Query::DotProductCapabilities, 0, std::string(target::kDotProductParts), {"4x8bit_packed", "4x8bit"});
  }
  if (has("cl_khr_kernel_clock")) {
    add(Query::ClockCapabilities, 0, std::string(target::kClockParts), {"device", "work_group", "sub_group"});
  }
  if (!has("cl_ext_float_atomics")) return;
  constexpr unsigned kFirstLocalBit = 16;
  for (const auto& [query, bits] : {std::pair{Query::HalfAtomicCapabilities, "16"},
                                    {Query::SingleAtomicCapabilities, "32"},
                                    {Query::DoubleAtomicCapabilities, "64"}}) {
    const std::string prefix = std::string(target::kFloatAtomicParts) + bits;
    const std::vector operations{query == Query::HalfAtomicCapabilities ? "load_store" : nullptr, "add", "min_max"};
    add(query, 0, prefix + "_global_atomic_", operations);
    add(query, kFirstLocalBit, prefix + "_local_atomic_", operations);
  }
}

std::vector<std::string> featuresOf(const DeviceQueries& device, const DeviceProfile& profile) {
  struct NameVersion {
    std::uint32_t version;
    std::array<char, 64> name;
  };
  std::vector<std::string> features;
  for (const NameVersion& feature : device.list<NameVersion>(Query::OpenClCFeatures)) {
    features.emplace_back(feature.name.begin(), std::ranges::find(feature.name, '\0'));
  }
  // Before OpenCL 3.0, these had queries of their own.
  if (device.number<std::uint32_t>(Query::ImageSupport) != 0) features.emplace_back("__opencl_c_images");
  if (device.text(Query::Profile) == "FULL_PROFILE") features.emplace_back("__opencl_c_int64");
  addParts(device, profile, features);
  return sortedSet(std::move(features));
}

/// To name no part would claim them all, so an extension goes if the device answers that it has none.
void dropIfEmpty(const DeviceQueries& device, Query query, std::string_view extension, std::string_view prefix,
                 DeviceProfile& profile) {
  const auto isPart = [&](const std::string& feature) { return feature.starts_with(prefix); };
  if (std::ranges::count(profile.extensions, extension) != 0 && std::ranges::none_of(profile.features, isPart) &&
      !device.list<std::uint64_t>(query).empty()) {
    std::erase(profile.extensions, extension);
  }
}

std::vector<std::string> fenceCapabilitiesOf(const DeviceQueries& device) {
  constexpr std::array kBits{"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device", "all_devices"};
  const auto mask = device.number<std::uint64_t>(Query::FenceCapabilities);
  std::vector<std::string> capabilities;
  for (std::size_t bit = 0; bit < kBits.size(); ++bit) {
    if ((mask >> bit & 1) != 0) capabilities.emplace_back(kBits[bit]);
  }
  return capabilities;
}

/// A name from the table of quirks, or none.
std::string driverOf(const DeviceQueries& device) {
  constexpr std::uint64_t kCpu = 2;
  const std::vector<std::string> version = device.words(Query::Version);
  const auto says = [&](std::string_view word) { return std::ranges::count(version, word) != 0; };
  if ((device.number<std::uint64_t>(Query::Type) & kCpu) == 0) return says("NEO") ? "intel-gpu" : "";
  if (says("PoCL")) return "pocl";
  if (device.text(Query::Name).starts_with("llvmpipe")) return "llvmpipe";
  return says("(Build") && device.text(Query::Vendor).starts_with("Intel") ? "intel-cpu" : "";
}

/// Only vendors' extensions tell what a GPU's compute unit holds.
void addComputeUnit(const DeviceQueries& device, DeviceProfile& profile) {
  constexpr std::uint64_t kGpu = 4;
  if ((device.number<std::uint64_t>(Query::Type) & kGpu) == 0) return;
  const auto numberOf = [&](std::string_view extension, Query query) -> std::uint64_t {
    return std::ranges::count(profile.extensions, extension) != 0 ? device.number<std::uint32_t>(query) : 0;
  };
  profile.preferredSubGroupSize = std::max(numberOf("cl_nv_device_attribute_query", Query::WarpSizeNv),
                                           numberOf("cl_amd_device_attribute_query", Query::WavefrontWidthAmd));
  profile.computeUnitLocalMemoryBytes = numberOf("cl_amd_device_attribute_query", Query::LocalMemSizePerComputeUnitAmd);
  // Intel's work-groups live on a sub-slice, and each of its threads runs one sub-group.
  profile.computeUnitSubGroups = numberOf("cl_intel_device_attribute_query", Query::EusPerSubSliceIntel) *
                                 numberOf("cl_intel_device_attribute_query", Query::ThreadsPerEuIntel);
}

}  // namespace

DeviceProfile queryDevice(_cl_device_id* id, GetDeviceInfo getInfo) {
  const DeviceQueries device(id, getInfo);
  DeviceProfile profile;
  profile.name = device.text(Query::Name);
  profile.driver = driverOf(device);
  profile.driverVersion = device.text(Query::DriverVersion);
  profile.environment = environmentOf(device);
  profile.addressBits = device.number<std::uint32_t>(Query::AddressBits);
  profile.spirvVersions = spirvVersionsOf(device);
  profile.extensions = sortedSet(device.words(Query::Extensions));
  profile.features = featuresOf(device, profile);
  dropIfEmpty(device, Query::SingleAtomicCapabilities, "cl_ext_float_atomics", target::kFloatAtomicParts, profile);
  dropIfEmpty(device, Query::ClockCapabilities, "cl_khr_kernel_clock", target::kClockParts, profile);
  profile.takesNoSpirv = profile.spirvVersions.empty();
  for (const char* name : device.list<const char*>(Query::SpirvExtensions)) profile.spirvExtensions.emplace_back(name);
  profile.fenceCapabilities = fenceCapabilitiesOf(device);
  profile.maxParameterBytes = device.number<std::size_t>(Query::MaxParameterSize);
  profile.localMemoryBytes = device.number<std::uint64_t>(Query::LocalMemSize);
  profile.maxWorkGroupSize = device.number<std::size_t>(Query::MaxWorkGroupSize);
  const auto itemSizes = device.list<std::size_t>(Query::MaxWorkItemSizes);
  profile.maxWorkItemSizes.assign(itemSizes.begin(), itemSizes.end());
  // A device that lists every number below its work-group size means that it has no such limit.
  constexpr std::size_t kMostSubGroupSizes = 64;
  const auto subGroupSizes = device.list<std::size_t>(Query::SubGroupSizesIntel);
  if (subGroupSizes.size() <= kMostSubGroupSizes)
    profile.subGroupSizes.assign(subGroupSizes.begin(), subGroupSizes.end());
  addComputeUnit(device, profile);
  return profile;
}

}  // namespace ocl2spv
