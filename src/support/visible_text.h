// Names come from the input, and must not steer the terminal that shows them.
#pragma once

#include <string>
#include <string_view>

namespace ocl2spv {

/// Valid UTF-8 without control characters, which XML can hold too: other bytes are spelled \xNN.
std::string visibleLine(std::string_view text);

/// The same, but line feeds and tabs stay.
std::string visibleLines(std::string_view text);

}  // namespace ocl2spv
