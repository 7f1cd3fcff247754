#pragma once

#include <string>
#include <string_view>

namespace ocl2spv {

/// Names come from the input, and must not steer the terminal that shows them. Line ends and tabs stay.
inline std::string withVisibleControls(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string visible;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f) {
      visible += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
    } else {
      visible += character;
    }
  }
  return visible;
}

}  // namespace ocl2spv
