#pragma once

#include <span>

#include "source_input.h"

namespace ocl2spv::cli {

/// The whole command. `words` starts with the program's name, and the front end may be null.
[[noreturn]] void runAndExit(std::span<char*> words, const FrontEnd* frontEnd);

}  // namespace ocl2spv::cli
