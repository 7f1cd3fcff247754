#include "target/rules.h"

#include <algorithm>
#include <vector>

#include "support/refusal.h"

namespace ocl2spv::target {
namespace {

using enum Environment;

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

/// OpenCL 3.0 promises no version. Its consumers that take SPIR-V at all are taken to match those of 2.2.
SpirvVersion newestVersionOf(Environment environment) {
  switch (environment) {
    case OpenCL12:
    case OpenCL20:
    case OpenCL21: return {1, 0};
    case OpenCL22:
    case OpenCL30: return {1, 2};
    case OpenCL31: return {1, 4};
    case Vulkan12: return {1, 5};
    case Vulkan13:
    case Any: break;
  }
  return {1, 6};
}

std::string remedyForExtension(Extension extension) { return "--spirv-ext=+" + std::string(extension.name()); }

}  // namespace

std::uint32_t Rules::shaderVersion() const {
  const bool isOlder = target_.environment == Vulkan12 || (target_.device && target_.device->environment == Vulkan12);
  checkVersion(versionWord(1, 5));
  return versionWord(1, !isOlder && allowsVersion(versionWord(1, 6)) ? 6 : 5);
}

bool Rules::isOpen() const {
  const SpirvExtensions& extensions = target_.spirvExtensions;
  return target_.environment == Any && !target_.device && !target_.maxSpirvVersion && extensions.denied.empty() &&
         extensions.others.value_or(true);
}

bool Rules::trustsOpenClFeature(Feature feature) const {
  const bool mayBeHollow = feature == Feature("cl_khr_subgroup_ballot") ||
                           feature == Feature("cl_intel_subgroups_char") ||
                           feature == Feature("cl_intel_subgroups_short");
  return allowsOpenClFeature(feature) && !(mayBeHollow && deviceHas("hollow-extensions"));
}

void Rules::checkAddressBits(unsigned bits) const {
  if (isShader_ && bits != 64)
    throw MissingFeature("32-bit addresses (not with the Vulkan target; compile for spir64)");
  const unsigned deviceBits = target_.device ? target_.device->addressBits : 0;
  if (deviceBits == 0 || deviceBits == bits) return;
  throw MissingFeature(std::to_string(bits) + "-bit addresses (" + deviceLacks() + "; compile for " +
                       (deviceBits == 32 ? "spir" : "spir64") + ")");
}

void Rules::checkVersion(std::uint32_t version) const {
  if (allowsVersion(version)) return;
  throw MissingFeature("SPIR-V " + name(versionOf(version)) + " (" + remedyForVersion(version) + ")");
}

void Rules::checkCapability(spv::Capability capability) const {
  if (allowsCapability(capability)) return;
  if (isShader_) {
    const Feature feature = vulkanFeatureFor(capability).value_or(factsOf(capability).feature);
    if (!allowsOpenClFeature(feature)) throw MissingFeature(lackOfFeature(feature));
    const grammar::Entry* entry = grammar::find(capability);
    throw MissingFeature("the capability " + std::string(entry != nullptr ? entry->name() : "") +
                         " (not with the Vulkan target)");
  }
  const CapabilityFacts facts = factsOf(capability);
  if (!allowsFeatureOf(facts)) throw MissingFeature(lackOfFeature(facts.feature));
  if (!allowsPartOf(facts)) {
    throw MissingFeature(std::string(facts.parts[0].empty() ? grammar::find(capability)->name() : facts.parts[0]) +
                         " (" + deviceLacks() + ")");
  }

  std::string needs(facts.feature.name());
  std::string remedy;
  if (!facts.extension.empty() && !allowsSpirvExtension(facts.extension)) {
    needs.append(needs.empty() ? "" : " and ").append(facts.extension.name());
    remedy = remedyForExtension(facts.extension);
  }
  if (!allowsVersion(facts.version)) {
    needs.append(needs.empty() ? "" : " and ").append("SPIR-V " + name(versionOf(facts.version)));
    remedy.append(remedy.empty() ? "" : " ").append(remedyForVersion(facts.version));
  }
  throw MissingFeature(needs + " (" + remedy + ")");
}

void Rules::checkSpirvExtension(Extension extension) const {
  if (allowsSpirvExtension(extension)) return;
  if (isShader_) throw MissingFeature(std::string(extension.name()) + " (not with the Vulkan target)");
  std::string needs(extension.feature().name());
  if (!needs.empty()) needs += " and ";
  throw MissingFeature(needs.append(extension.name()) + " (" + remedyForExtension(extension) + ")");
}

void Rules::checkOpenClFeature(Feature feature) const {
  if (!allowsOpenClFeature(feature)) throw MissingFeature(lackOfFeature(feature));
}

void Rules::checkPart(std::string_view part) const {
  if (!allowsPart(part)) throw MissingFeature(std::string(part) + " (" + deviceLacks() + ")");
}

bool Rules::allowsVersion(std::uint32_t version) const {
  return versionOf(version) <= target_.maxSpirvVersion.value_or(newestVersionOf(target_.environment)) &&
         deviceAllows(version);
}

bool Rules::allowsCapability(spv::Capability capability) const {
  if (isShader_) {
    const std::optional<Feature> feature = vulkanFeatureFor(capability);
    return feature && allowsOpenClFeature(*feature);
  }
  const CapabilityFacts facts = factsOf(capability);
  return allowsFeatureOf(facts) && allowsPartOf(facts) && allowsVersion(facts.version) &&
         (facts.extension.empty() || allowsSpirvExtension(extensionFor(facts)) ||
          (facts.versionForExtension != 0 && allowsVersion(facts.versionForExtension)));
}

bool Rules::grantsCapability(spv::Capability capability) const {
  return grantsSpirvExtension(extensionFor(factsOf(capability))) && allowsCapability(capability);
}

Extension Rules::extensionFor(const CapabilityFacts& capability) const {
  const bool takesOther = !capability.otherExtension.empty() && !grantsSpirvExtension(capability.extension) &&
                          grantsSpirvExtension(capability.otherExtension);
  return takesOther ? capability.otherExtension : capability.extension;
}

bool Rules::allowsSpirvExtension(Extension extension) const {
  const SpirvExtensions& extensions = target_.spirvExtensions;
  if (grantsSpirvExtension(extension)) return true;
  return !lists(extensions.denied, extension.name()) && !extensions.others.has_value() &&
         !promisesSpirvExtension(extension).has_value();
}

bool Rules::allowsOpenClFeature(Feature feature) const {
  if (target_.environment == Any && !target_.device) return true;
  return feature.empty() || feature.facts().isPart ||
         (environmentAllows(feature.facts()) && deviceAllows(feature.facts()));
}

bool Rules::allowsPart(std::string_view part) const {
  if (!target_.device || lists(target_.device->features, part)) return true;
  for (const std::string_view prefix : {kFloatAtomicParts, kDotProductParts, kClockParts}) {
    const auto isSibling = [&](const std::string& feature) { return feature.starts_with(prefix); };
    if (part.starts_with(prefix)) return std::ranges::none_of(target_.device->features, isSibling);
  }
  return false;
}

bool Rules::grantsVersion(std::uint32_t version) const {
  const bool isPromised = target_.environment != Any && target_.environment != OpenCL30;
  const bool isListed = target_.device && !target_.device->spirvVersions.empty();
  return (target_.maxSpirvVersion || isPromised || isListed) && allowsVersion(version);
}

bool Rules::grantsSpirvExtension(Extension extension) const {
  if (isShader_) return extension == Extension("SPV_KHR_non_semantic_info");
  const SpirvExtensions& extensions = target_.spirvExtensions;
  if (lists(extensions.denied, extension.name())) return false;
  if (lists(extensions.allowed, extension.name())) return true;
  const bool isPromised = promisesSpirvExtension(extension).value_or(false);
  // "All others" widens an environment, but not what a device says of itself.
  return target_.device ? isPromised && extensions.others.value_or(true) : extensions.others.value_or(isPromised);
}

bool Rules::promisesOpenClFeature(Feature feature) const {
  if (target_.device) return allowsOpenClFeature(feature);
  return feature.empty() || target_.environment == Any || feature.facts().isCoreIn(target_.environment);
}

std::uint64_t Rules::mostParameters() const {
  constexpr std::uint64_t kUniversalLimit = 255;
  constexpr std::uint64_t kMostInOneCall = 65000;
  return std::clamp(target_.device ? target_.device->maxParameterBytes : 0, kUniversalLimit, kMostInOneCall);
}

bool Rules::hasFixedMemoryModel() const {
  return target_.environment == OpenCL12 || (target_.device && target_.device->environment == OpenCL12);
}

bool Rules::allowsScope(MemoryUse use, spv::Scope scope) const {
  using enum spv::Scope;
  const bool isFence = use == MemoryUse::Fence;
  if (scope == Subgroup) return (isFence || !hasFixedMemoryModel()) && allowsOpenClFeature("cl_khr_subgroups");
  // While a kernel runs, a Vulkan device shares no memory with another. So all devices are the one.
  if (isShader_) return scope != Invocation;
  if (hasFixedMemoryModel()) return scope == (isFence ? Workgroup : Device);
  switch (scope) {
    case Invocation: return isFence && allowsFence("work_item");
    case Workgroup: return true;
    case Device: return isFence ? allowsFence("device") : allowsOpenClFeature("__opencl_c_atomic_scope_device");
    case CrossDevice:
      return isFence ? allowsFence("all_devices") : allowsOpenClFeature("__opencl_c_atomic_scope_all_devices");
    default: return false;
  }
}

bool Rules::allowsOrder(MemoryUse use, spv::MemorySemanticsMask order) const {
  using enum spv::MemorySemanticsMask;
  const bool isFence = use == MemoryUse::Fence;
  if (isShader_) return !isFence || order != SequentiallyConsistent;
  if (hasFixedMemoryModel()) return order == (isFence ? SequentiallyConsistent : MaskNone);
  if (order == SequentiallyConsistent) {
    return isFence ? allowsFence("seq_cst") : allowsOpenClFeature("__opencl_c_atomic_order_seq_cst");
  }
  return order == MaskNone || isFence || allowsOpenClFeature("__opencl_c_atomic_order_acq_rel");
}

bool Rules::environmentAllows(const FeatureFacts& feature) const {
  if (isShader_) return canBeOnVulkan(feature);
  return target_.environment == Any || feature.since <= target_.environment;
}

bool Rules::deviceAllows(const FeatureFacts& feature) const {
  if (!target_.device) return true;
  const DeviceProfile& device = *target_.device;
  const auto has = [&](std::string_view name) {
    return !name.empty() && (lists(device.extensions, name) || lists(device.features, name));
  };
  // Only embedded devices with 32-bit addresses do without 64-bit integers.
  if (feature.name == "__opencl_c_int64" && device.addressBits != 32) return true;
  // The shuffles of OpenCL 3.1 and Intel's extension both bring sub-groups with them.
  if (feature.name == "cl_khr_subgroups" && (device.environment == OpenCL31 || has("cl_intel_subgroups"))) return true;
  return feature.isCoreIn(device.environment) || has(feature.name) || has(feature.alias);
}

bool Rules::deviceAllows(std::uint32_t version) const {
  if (!target_.device || target_.device->spirvVersions.empty()) return true;
  return versionOf(version) <= std::ranges::max(target_.device->spirvVersions);
}

bool Rules::allowsFeatureOf(const CapabilityFacts& capability) const {
  if (allowsOpenClFeature(capability.feature)) return true;
  if (!capability.otherFeature.empty() && allowsOpenClFeature(capability.otherFeature)) return true;
  // A device may take a SPIR-V extension without offering it to OpenCL C.
  return !capability.extension.empty() && target_.device &&
         lists(target_.device->spirvExtensions, capability.extension.name()) &&
         environmentAllows(capability.feature.facts());
}

bool Rules::allowsPartOf(const CapabilityFacts& capability) const {
  // No part of OpenCL's extension has dot products of other vectors than four bytes.
  if (capability.capability == spv::Capability::DotProductInputAll) return !target_.device;
  const auto& [first, second] = capability.parts;
  return first.empty() || allowsPart(first) || (!second.empty() && allowsPart(second));
}

bool Rules::allowsFence(std::string_view capability) const {
  return !target_.device || target_.device->environment < OpenCL30 ||
         lists(target_.device->fenceCapabilities, capability);
}

std::optional<bool> Rules::promisesSpirvExtension(Extension extension) const {
  if (target_.environment == Any && !target_.device) return std::nullopt;
  const Feature feature = extension.feature();
  if (!target_.device) return !feature.empty() && feature.facts().isCoreIn(target_.environment);
  return lists(target_.device->spirvExtensions, extension.name()) ||
         (!feature.empty() && deviceAllows(feature.facts()));
}

std::string Rules::lackOfFeature(Feature feature) const {
  const FeatureFacts& row = feature.facts();
  if (isShader_ && !canBeOnVulkan(row)) return std::string(feature.name()) + " (not for Vulkan)";
  const std::string reason =
      deviceAllows(row) ? "--target-env=" + std::string(name(row.since)) + " or later" : deviceLacks();
  return std::string(feature.name()) + " (" + reason + ")";
}

std::string Rules::remedyForVersion(std::uint32_t version) const {
  return deviceAllows(version) ? "--spirv-max-version=" + name(versionOf(version)) : deviceLacks();
}

std::string Rules::deviceLacks() const {
  const std::string& device = target_.device->name;
  return device.empty() ? "not on the device" : "not on the device \"" + device + "\"";
}

}  // namespace ocl2spv::target
