#pragma once

#include <ocl2spv/target.hpp>
#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <string_view>

namespace ocl2spv::target {

/// A SPIR-V version as the module's header holds it.
constexpr std::uint32_t versionWord(unsigned major, unsigned minor) { return major << 16 | minor << 8; }

/// Devices state their scopes and orders for atomics and for fences (barriers included) apart.
enum class MemoryUse : std::uint8_t { Atomic, Fence };

/// Answers what a Target allows. Each check throws MissingFeature, naming the feature and what would allow it.
class Rules {
 public:
  /// The target must outlive the rules.
  explicit Rules(const Target& target) : target_(target) {}

  void checkVersion(std::uint32_t version) const;
  void checkCapability(spv::Capability capability) const;
  void checkSpirvExtension(std::string_view extension) const;
  /// For an OpenCL extension or feature, such as "cl_khr_subgroup_ballot" or "__opencl_c_pipes".
  void checkOpenClFeature(std::string_view feature) const;

  [[nodiscard]] bool allowsCapability(spv::Capability capability) const;
  [[nodiscard]] bool allowsSpirvExtension(std::string_view extension) const;
  [[nodiscard]] bool allowsOpenClFeature(std::string_view feature) const;

  /// Whether the user explicitly allowed this, so that even a mere hint may use it.
  [[nodiscard]] bool grantsVersion(std::uint32_t version) const;
  [[nodiscard]] bool grantsSpirvExtension(std::string_view extension) const;

  /// OpenCL 1.2 fixes atomics to Device and Relaxed, and fences to Workgroup and SequentiallyConsistent.
  [[nodiscard]] bool hasFixedMemoryModel() const;
  [[nodiscard]] bool allowsScope(MemoryUse use, spv::Scope scope) const;
  /// `order` is one order bit, or MaskNone for relaxed.
  [[nodiscard]] bool allowsOrder(MemoryUse use, spv::MemorySemanticsMask order) const;

 private:
  const Target& target_;
};

}  // namespace ocl2spv::target
