#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ocl2spv {

enum class Environment : std::uint8_t { Any, OpenCL12, OpenCL20, OpenCL21, OpenCL22, OpenCL30, OpenCL31 };

struct SpirvVersion {
  unsigned major = 1;
  unsigned minor = 0;

  friend auto operator<=>(const SpirvVersion&, const SpirvVersion&) = default;
};

/// Which SPIR-V extensions ("SPV_KHR_bit_instructions") a module may use. A name in neither list follows `others`.
struct SpirvExtensions {
  std::vector<std::string> allowed;
  std::vector<std::string> denied;
  std::optional<bool> others;  ///< Unset: the environment or the device decides.
};

/// What will consume the module. The default allows whatever the program needs.
struct Target {
  Environment environment = Environment::Any;
  std::optional<SpirvVersion> maxSpirvVersion;
  SpirvExtensions spirvExtensions;
};

}  // namespace ocl2spv
