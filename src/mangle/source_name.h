#pragma once

#include <string>
#include <string_view>

#include "mangle/signature.h"

namespace ocl2spv::mangle {

/// Clang 22 moves a kernel's body into a function with this before its name.
inline constexpr std::string_view kKernelTwinPrefix = "__clang_ocl_kern_imp_";

/// A function's or variable's name as the source has it.
inline std::string sourceName(std::string_view symbol) {
  if (symbol.starts_with(kKernelTwinPrefix)) symbol.remove_prefix(kKernelTwinPrefix.size());
  return symbol.empty() ? "(unnamed)" : readableName(symbol);
}

}  // namespace ocl2spv::mangle
