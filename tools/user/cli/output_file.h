#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ocl2spv::cli {

enum class Content : std::uint8_t { Binary, Text };

/// Puts `bytes` at `path`; "-" is standard output. Throws Failure.
///
/// A regular file appears whole or keeps its old content, however the process ends. Symbolic links are followed, not
/// replaced. Devices, pipes and names of open descriptors (/dev/stdout) are written in place.
void writeOutput(const std::string& path, std::string_view bytes, Content content);

}  // namespace ocl2spv::cli
