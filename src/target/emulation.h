// The extensions and features that fallbacks can provide as a whole.
#pragma once

#include <ocl2spv/target.hpp>

#include "target/device_features.h"

namespace ocl2spv::target {

/// The list with "all" written out. Throws a Refusal for a name that no fallbacks provide.
std::vector<std::string> emulatedNames(const std::vector<std::string>& given);

/// What Target::emulated adds to the device's own, with the optional parts. It may throw likewise.
FeatureNames emulatedFeatures(const Target& target);

}  // namespace ocl2spv::target
