// What OpenCL's features and extensions mean for a SPIR-V module, after the OpenCL SPIR-V Environment specification.
#pragma once

#include <ocl2spv/target.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/grammar.h"
#include "target/known_names.h"

namespace ocl2spv::target {

/// A SPIR-V version as the module's header holds it.
constexpr std::uint32_t versionWord(unsigned major, unsigned minor) { return major << 16 | minor << 8; }
constexpr SpirvVersion versionOf(std::uint32_t word) { return {.major = word >> 16 & 0xff, .minor = word >> 8 & 0xff}; }

struct CapabilityFacts {
  spv::Capability capability;
  Feature feature;       ///< Empty if every device takes the capability.
  Feature otherFeature;  ///< Grants it too.
  /// Optional parts of the feature, of which a device must have one.
  std::array<std::string_view, 2> parts;
  Extension extension;
  Extension otherExtension;  ///< Brings it too.
  std::uint32_t version = versionWord(1, 0);
  std::uint32_t versionForExtension = 0;  ///< If set, this version does as well as the extension.
  bool isOpenCl = false;                  ///< If not, only a device's own SPIR-V extension can bring it.
};

CapabilityFacts factsOf(spv::Capability capability);

/// The extension to declare for an entry of the grammar, if any. Where a version would do as well, only one that is
/// listed is chosen; otherwise the choice is with whoever asked for the entry.
Extension extensionOf(const grammar::Entry& entry);

/// What the feature macros of an extension's optional parts start with.
inline constexpr std::string_view kFloatAtomicParts = "__opencl_c_ext_fp";
inline constexpr std::string_view kDotProductParts = "__opencl_c_integer_dot_product_input_";
inline constexpr std::string_view kClockParts = "__opencl_c_kernel_clock_scope_";

/// The parts that a float atomic needs: one for each memory that its pointer may point into.
/// `operation` is "add", "min_max" or "load_store".
std::vector<std::string> floatAtomicParts(unsigned width, spv::StorageClass storage, std::string_view operation);
/// For Device, Workgroup or Subgroup.
std::string clockPart(spv::Scope scope);

}  // namespace ocl2spv::target
