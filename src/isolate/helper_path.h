#pragma once

#include <string>
#include <string_view>

namespace ocl2spv::isolate {

/// Beside the shared library, wherever that now is. Code from the static library cannot tell where it came from, and
/// looks in the configured prefix and then in the Debian package's.
std::string installedHelper(std::string_view name);

}  // namespace ocl2spv::isolate
