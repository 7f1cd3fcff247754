#pragma once

#include <string_view>

namespace ocl2spv::source {

/// The linker's digest of the library or program that this code is in, with its LLVM and Clang. Empty if it has none.
std::string_view buildId();

}  // namespace ocl2spv::source
