// File names, kernel names and messages come from the input, and must stay text wherever they are shown.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/text.h"

namespace ocl2spv::conformance {

/// For the content and the attributes of HTML and XML.
std::string markup(std::string_view text);

/// A line that a shell splits into these words again.
std::string shellLine(std::span<const std::string> words);

}  // namespace ocl2spv::conformance
