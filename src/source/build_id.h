#pragma once

#include <string>

namespace ocl2spv::source {

/// The linker's digests of the files that hold this code, its LLVM and its Clang. Empty if one of them has none.
const std::string& buildId();

}  // namespace ocl2spv::source
