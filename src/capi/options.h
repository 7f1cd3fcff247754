#pragma once

#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/isolated.hpp>
#include <ocl2spv/ocl2spv.hpp>
#include <ocl2spv/source.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/refusal.h"

struct ocl2spv_options {
  ocl2spv::Options options;
  std::optional<ocl2spv::Isolation> isolation;
  /// What the setters had to say. Every call repeats it, and an error stops the call.
  std::vector<ocl2spv::Diagnostic> diagnostics;
  std::optional<ocl2spv::Cache> cache;
  bool readsFiles = true;
  bool ranOutOfMemory = false;
};

namespace ocl2spv::capi {

/// Throws a Refusal if there are items but no pointer to them.
template <class T>
std::span<const T> checkedArray(const T* items, std::size_t count, const char* what) {
  if (items == nullptr && count != 0) throw Refusal(Code::InvalidOption, std::string("null was given for ") + what);
  return {items, count};
}

/// Throws a Refusal unless the device answers.
DeviceProfile checkedDevice(_cl_device_id* device, ocl2spv_get_device_info getInfo);

}  // namespace ocl2spv::capi
