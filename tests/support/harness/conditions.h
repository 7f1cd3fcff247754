// What holds for every compilation and translation of the harness in this process. The main function of the value
// tests sets it; elsewhere it is empty.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace ocl2spv::test {

struct Conditions {
  /// Set for a device without all of OpenCL 2.0. Sources are then OpenCL C 3.0 with its features, and a translation
  /// that names no device is for this one.
  std::optional<DeviceProfile> device;
  /// Sources are compiled with -g, and IR text gets made-up lines and variables.
  bool addsDebugInfo = false;
  /// withFallbacks takes the device to lack all that has a fallback, apart from the basic sub-group functions.
  bool isBare = false;
  /// Sees every module that goes to the runtime.
  std::function<void(std::span<const std::uint32_t>)> onModule;
};

Conditions& conditions();

/// That of the current runtime.
const DeviceProfile& currentProfile();

/// Sets Conditions::device if the current runtime needs it.
void suitCurrentDevice();

/// The options with Conditions::device, unless they have a device of their own.
Options withDevice(Options options);

/// For a program that may need fallbacks, which only a profile brings. Intel's runtime has every such builtin.
Options withFallbacks(Options options = {});

/// The current device without the extensions and features that start with one of these.
DeviceProfile deviceWithout(const std::vector<std::string_view>& prefixes);

}  // namespace ocl2spv::test
