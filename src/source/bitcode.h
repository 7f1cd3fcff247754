#pragma once

#include <ocl2spv/source.hpp>

#include <string>

namespace ocl2spv::source {

/// Like `build` in this process, and also hands out the bitcode that was translated.
SourceResult buildWithBitcode(const Source& source, const Options& options, std::string& bitcode);

}  // namespace ocl2spv::source
