#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/diagnostic.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

enum class Environment : std::uint8_t {
  Any,
  OpenCL12,
  OpenCL20,
  OpenCL21,
  OpenCL22,
  OpenCL30,
  OpenCL31,
  Vulkan12,
  Vulkan13
};

constexpr bool isVulkan(Environment environment) { return environment >= Environment::Vulkan12; }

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

/// What one device offers. <ocl2spv/query_device.hpp> fills it in from a cl_device_id.
/// A limit of 0 and an empty list of versions or sizes mean "not known", and are not checked.
struct DeviceProfile {
  std::string name;
  Environment environment = Environment::OpenCL30;  ///< The device's version of OpenCL or Vulkan.
  unsigned addressBits = 0;
  std::vector<SpirvVersion> spirvVersions;
  std::vector<std::string> extensions;       ///< "cl_khr_fp64"
  std::vector<std::string> features;         ///< "__opencl_c_images"; also states the atomic orders and scopes.
  std::vector<std::string> spirvExtensions;  ///< Those that no entry of `extensions` implies.
  /// The orders and scopes of fences: "relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device" and
  /// "all_devices". Empty: the least that the device's OpenCL version demands.
  std::vector<std::string> fenceCapabilities;
  std::uint64_t localMemoryBytes = 0;
  std::uint64_t maxWorkGroupSize = 0;
  std::vector<std::uint64_t> maxWorkItemSizes;
  std::vector<std::uint64_t> subGroupSizes;
  // These only serve to tell a kernel's occupancy. A compute unit is what holds whole work-groups.
  std::uint64_t preferredSubGroupSize = 0;
  std::uint64_t computeUnitLocalMemoryBytes = 0;
  std::uint64_t computeUnitWorkItems = 0;
  std::uint64_t computeUnitSubGroups = 0;
  /// CL_DEVICE_MAX_PARAMETER_SIZE: the bytes of all arguments of a kernel.
  std::uint64_t maxParameterBytes = 0;
  /// "intel-cpu", "intel-gpu", "llvmpipe" or "pocl". Any other gets the workarounds for all of them.
  std::string driver;
  std::string driverVersion;  ///< CL_DRIVER_VERSION
  /// `spirvVersions` is empty because the device has none. Translating for it gives a warning.
  bool takesNoSpirv = false;
  // These are for a Vulkan device. A size of 0 stands for 128 bytes of push constants, and a megabyte for printf.
  std::uint64_t maxPushConstantBytes = 0;
  std::uint64_t printfBufferBytes = 0;
  /// The execution modes that each kernel is to have, each with a width: "SignedZeroInfNanPreserve32",
  /// "RoundingModeRTE64", "DenormPreserve64", "DenormFlushToZero32".
  std::vector<std::string> floatControls;

  friend bool operator==(const DeviceProfile&, const DeviceProfile&) = default;
};

/// Turns the workaround of this name, or "all", on or off, whatever the device's driver needs.
struct QuirkChoice {
  std::string name;
  bool isOn = true;
};

/// What will consume the module. The default allows whatever the program needs.
struct Target {
  /// With a device too, the module must suit both.
  Environment environment = Environment::Any;
  /// Replaces the environment's own limit; it cannot raise a device's.
  std::optional<SpirvVersion> maxSpirvVersion;
  SpirvExtensions spirvExtensions;
  std::optional<DeviceProfile> device;
  std::vector<QuirkChoice> quirks;  ///< A later one overrides an earlier one.
  /// A builtin that the target lacks is made of those that it has. If false, it is an error.
  bool usesFallbacks = true;
  /// Extensions and features, or "all", whose macros source is to see although only fallbacks provide them.
  std::vector<std::string> emulated;
};

/// "any", "opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2", "opencl3.0", "opencl3.1", "vulkan1.2" or "vulkan1.3".
OCL2SPV_API std::string_view name(Environment environment);
OCL2SPV_API std::optional<Environment> parseEnvironment(std::string_view text);

/// "1.0" to "1.6".
OCL2SPV_API std::string name(SpirvVersion version);
OCL2SPV_API std::optional<SpirvVersion> parseSpirvVersion(std::string_view text);

struct ParsedDeviceProfile {
  std::optional<DeviceProfile> profile;  ///< Unset if any diagnostic is an error.
  std::vector<Diagnostic> diagnostics;   ///< May hold warnings beside a profile.
};

/// Reads the JSON that toJson writes. `name` is used in diagnostics only.
OCL2SPV_API ParsedDeviceProfile parseDeviceProfile(std::string_view json, std::string_view name = {});
OCL2SPV_API std::string toJson(const DeviceProfile& profile);

/// What all of the devices offer, so that one module runs on each. It fails if their addresses differ in width.
OCL2SPV_API ParsedDeviceProfile commonProfile(const std::vector<DeviceProfile>& devices);

}  // namespace ocl2spv
