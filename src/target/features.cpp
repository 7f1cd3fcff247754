#include "target/features.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace ocl2spv::target {
namespace {

using enum spv::Capability;

constexpr std::array kOnEveryDevice{Addresses, Kernel, Linkage, Vector16, Float16Buffer, Int8, Int16};

constexpr auto kParts = std::to_array<std::tuple<spv::Capability, std::string_view, std::string_view>>({
    {DotProductInput4x8Bit, "__opencl_c_integer_dot_product_input_4x8bit", ""},
    {DotProductInput4x8BitPacked, "__opencl_c_integer_dot_product_input_4x8bit_packed", ""},
    {AtomicFloat16AddEXT, "__opencl_c_ext_fp16_global_atomic_add", "__opencl_c_ext_fp16_local_atomic_add"},
    {AtomicFloat32AddEXT, "__opencl_c_ext_fp32_global_atomic_add", "__opencl_c_ext_fp32_local_atomic_add"},
    {AtomicFloat64AddEXT, "__opencl_c_ext_fp64_global_atomic_add", "__opencl_c_ext_fp64_local_atomic_add"},
    {AtomicFloat16MinMaxEXT, "__opencl_c_ext_fp16_global_atomic_min_max", "__opencl_c_ext_fp16_local_atomic_min_max"},
    {AtomicFloat32MinMaxEXT, "__opencl_c_ext_fp32_global_atomic_min_max", "__opencl_c_ext_fp32_local_atomic_min_max"},
    {AtomicFloat64MinMaxEXT, "__opencl_c_ext_fp64_global_atomic_min_max", "__opencl_c_ext_fp64_local_atomic_min_max"},
});

/// kFeatures turned inside out.
constexpr auto kGrants = [] {
  std::array<std::pair<spv::Capability, Feature>, 40> grants;
  grants.fill({Max, {}});
  std::size_t count = 0;
  for (const FeatureFacts& feature : kFeatures) {
    for (const auto& capability : feature.grants) {
      if (capability) grants.at(count++) = {*capability, Feature::find(feature.name)};
    }
  }
  return grants;
}();

}  // namespace

std::vector<std::string> floatAtomicParts(unsigned width, spv::StorageClass storage, std::string_view operation) {
  const auto partFor = [&](const char* memory) {
    return std::string(kFloatAtomicParts).append(std::to_string(width)).append(memory).append(operation);
  };
  std::vector<std::string> parts;
  if (storage != spv::StorageClass::Workgroup) parts.push_back(partFor("_global_atomic_"));
  if (storage != spv::StorageClass::CrossWorkgroup) parts.push_back(partFor("_local_atomic_"));
  return parts;
}

std::string clockPart(spv::Scope scope) {
  const char* group = scope == spv::Scope::Workgroup ? "work_group" : "sub_group";
  return std::string(kClockParts) + (scope == spv::Scope::Device ? "device" : group);
}

Extension extensionOf(const grammar::Entry& entry) {
  const Extension extension = Extension::named(entry.extension());
  return entry.minorVersion == grammar::kNoVersion || extension.isListed() ? extension : Extension();
}

CapabilityFacts factsOf(spv::Capability capability) {
  CapabilityFacts facts{.capability = capability};
  for (const auto& [whole, first, second] : kParts) {
    if (whole == capability) facts.parts = {first, second};
  }
  for (const auto& [granted, feature] : kGrants) {
    if (granted == capability) (facts.feature.empty() ? facts.feature : facts.otherFeature) = feature;
  }
  facts.isOpenCl = !facts.feature.empty() || std::ranges::count(kOnEveryDevice, capability) != 0;
  const grammar::Entry* entry = grammar::find(capability);
  if (entry == nullptr) return facts;
  facts.extension = extensionOf(*entry);
  if (capability == newer::OptNoneEXT) {  // More drivers know it under its first name.
    facts.extension = Extension("SPV_INTEL_optnone");
    facts.otherExtension = Extension("SPV_EXT_optnone");
  }
  if (!facts.extension.empty()) {
    facts.feature = facts.extension.feature();
    facts.isOpenCl = facts.extension.isListed();
    // Where OpenCL has an extension for it, that one names the SPIR-V extension.
    if (facts.feature.empty() && entry->minorVersion != grammar::kNoVersion)
      facts.versionForExtension = versionWord(1, entry->minorVersion);
  } else if (entry->extension().empty() && entry->minorVersion != grammar::kNoVersion) {
    facts.version = versionWord(1, entry->minorVersion);
  }
  for (const spv::Capability implied : entry->capabilities())
    facts.version = std::max(facts.version, factsOf(implied).version);
  return facts;
}

}  // namespace ocl2spv::target
