// Text from outside: files as users save them, and names that must not steer the terminal that shows them.
#pragma once

#include <string>
#include <string_view>

namespace ocl2spv {

/// UTF-8 without a byte-order mark, from that or from UTF-16 with one. Other bytes stay as they are.
std::string decodedText(std::string_view bytes);

inline std::string quote(std::string_view text) { return std::string("'").append(text).append("'"); }

/// Valid UTF-8 without control characters, which XML can hold too: other bytes are spelled \xNN.
std::string visibleLine(std::string_view text);

/// The same, but line feeds and tabs stay.
std::string visibleLines(std::string_view text);

}  // namespace ocl2spv
