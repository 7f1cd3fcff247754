#pragma once

#include <ocl2spv/target.hpp>

#include <algorithm>
#include <string>

namespace ocl2spv::target {

/// Some forms that avoid its faults would cost other drivers too much.
inline bool isPocl(const Target& target) {
  const auto isItsOwn = [](const std::string& extension) { return extension.starts_with("cl_pocl_"); };
  return target.device && std::ranges::any_of(target.device->extensions, isItsOwn);
}

}  // namespace ocl2spv::target
