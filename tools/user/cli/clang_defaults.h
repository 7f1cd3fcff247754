#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace ocl2spv::cli {

/// What makes Clang behave like the compiler of the target's runtime. The user's options follow these, and win.
std::vector<std::string> defaultClangOptions(const Command& command, Language language);

/// The user's options, in words that Clang knows.
std::vector<std::string> givenClangOptions(const SourceOptions& source);

}  // namespace ocl2spv::cli
