#pragma once

#include <ocl2spv/target.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "target/features.h"
#include "target/quirks.h"
#include "target/vulkan.h"

namespace ocl2spv::target {

/// Devices state their scopes and orders for atomics and for fences (barriers included) apart.
enum class MemoryUse : std::uint8_t { Atomic, Fence };

/// Answers what a Target allows. Each check throws MissingFeature, naming the feature and what would allow it.
///
/// An environment says nothing of a device's optional features, so it allows all that a device of its version can have.
/// It does limit the SPIR-V version and extensions to those that the version promises.
class Rules {
 public:
  /// The target must outlive the rules. Throws a Refusal for the name of a quirk that does not exist.
  explicit Rules(const Target& target) : target_(target), quirks_(quirksOf(target)) {}

  /// Whether the module is a compute shader for Vulkan.
  [[nodiscard]] bool isShader() const { return isShader_; }
  /// The SPIR-V version of such a module.
  [[nodiscard]] std::uint32_t shaderVersion() const;
  [[nodiscard]] const std::optional<DeviceProfile>& device() const { return target_.device; }
  [[nodiscard]] bool usesFallbacks() const { return target_.usesFallbacks; }
  /// Whether the target allows whatever a program needs.
  [[nodiscard]] bool isOpen() const;
  /// Whether a half is an integer of its bits, and computed with as a float.
  [[nodiscard]] bool keepsHalvesAsBits() const { return keepsHalvesAsBits_; }
  /// Like allowsOpenClFeature, but false for what a driver may announce and not have in full.
  [[nodiscard]] bool trustsOpenClFeature(Feature feature) const;
  /// Whether a store to a private array by a variable index is one instruction, as where work-items run one at a time.
  [[nodiscard]] bool indexesCheaply() const { return target_.device && target_.device->driver == "pocl"; }

  /// Whether the module must avoid this fault of a driver.
  [[nodiscard]] bool has(Quirk quirk) const { return quirks_[quirk.row]; }
  /// For a workaround that costs too much to be in a module for any device.
  [[nodiscard]] bool deviceHas(Quirk quirk) const { return target_.device && has(quirk); }

  void checkAddressBits(unsigned bits) const;
  void checkVersion(std::uint32_t version) const;
  /// Covers the capability's OpenCL feature, SPIR-V extension and version.
  void checkCapability(spv::Capability capability) const;
  void checkSpirvExtension(Extension extension) const;
  /// For an OpenCL extension or feature, such as "cl_khr_subgroup_ballot" or "__opencl_c_pipes".
  void checkOpenClFeature(Feature feature) const;
  /// For an optional part of an extension, such as "__opencl_c_ext_fp32_local_atomic_add"; the extension itself is not
  /// checked. A device that names none of an extension's parts is taken to have them all.
  void checkPart(std::string_view part) const;

  [[nodiscard]] bool allowsVersion(std::uint32_t version) const;
  [[nodiscard]] bool allowsCapability(spv::Capability capability) const;
  [[nodiscard]] bool allowsSpirvExtension(Extension extension) const;
  [[nodiscard]] bool allowsOpenClFeature(Feature feature) const;
  [[nodiscard]] bool allowsPart(std::string_view part) const;

  /// Whether the target explicitly allows this, so that even a mere hint may use it.
  [[nodiscard]] bool grantsVersion(std::uint32_t version) const;
  [[nodiscard]] bool grantsSpirvExtension(Extension extension) const;
  /// For a capability that an extension brings.
  [[nodiscard]] bool grantsCapability(spv::Capability capability) const;
  /// The one to declare, where two would do.
  [[nodiscard]] Extension extensionFor(const CapabilityFacts& capability) const;
  /// An environment alone promises only the features that are core in it.
  [[nodiscard]] bool promisesOpenClFeature(Feature feature) const;

  /// The least that SPIR-V lets a consumer take, or as many as the device has bytes for.
  [[nodiscard]] std::uint64_t mostParameters() const;

  /// OpenCL 1.2 fixes atomics to Device and Relaxed, and fences to Workgroup and SequentiallyConsistent.
  [[nodiscard]] bool hasFixedMemoryModel() const;
  [[nodiscard]] bool allowsScope(MemoryUse use, spv::Scope scope) const;
  /// `order` is one order bit, or MaskNone for relaxed.
  [[nodiscard]] bool allowsOrder(MemoryUse use, spv::MemorySemanticsMask order) const;

 private:
  [[nodiscard]] bool environmentAllows(const FeatureFacts& feature) const;
  [[nodiscard]] bool deviceAllows(const FeatureFacts& feature) const;
  [[nodiscard]] bool deviceAllows(std::uint32_t version) const;
  [[nodiscard]] bool allowsFeatureOf(const CapabilityFacts& capability) const;
  [[nodiscard]] bool allowsPartOf(const CapabilityFacts& capability) const;
  [[nodiscard]] bool allowsFence(std::string_view capability) const;
  /// Unset if neither the device nor the environment has a say.
  [[nodiscard]] std::optional<bool> promisesSpirvExtension(Extension extension) const;
  [[nodiscard]] std::string lackOfFeature(Feature feature) const;
  [[nodiscard]] std::string remedyForVersion(std::uint32_t version) const;
  [[nodiscard]] std::string deviceLacks() const;

  const Target& target_;
  Quirks quirks_;
  bool isShader_ = isForVulkan(target_);
  // Vulkan promises neither the rounding nor the subnormal numbers that OpenCL's halves have.
  bool keepsHalvesAsBits_ = isShader_ || (target_.usesFallbacks && !allowsOpenClFeature("cl_khr_fp16"));
};

}  // namespace ocl2spv::target
