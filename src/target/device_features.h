#pragma once

#include <ocl2spv/target.hpp>

#include <functional>
#include <set>
#include <string>

namespace ocl2spv::target {

using FeatureNames = std::set<std::string, std::less<>>;

/// The extension and feature macros of a device's own compiler. Clang declares builtins by them, so they include what a
/// profile need not list.
FeatureNames featuresOf(const DeviceProfile& device);

}  // namespace ocl2spv::target
