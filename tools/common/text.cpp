#include "common/text.h"

#include <algorithm>

namespace ocl2spv::inline common {

Words split(std::string_view text, char separator) {
  Words pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::string inQuotes(std::string_view text) { return std::string("'").append(text).append("'"); }

std::string quotedForMake(std::string_view path) {
  std::string text;
  for (const char character : path) {
    if (character == ' ' || character == '\t' || character == '#') text += '\\';
    if (character == '$') text += '$';
    text += character;
  }
  return text;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(text.size() < width ? width - text.size() : 1, ' ');
}

}  // namespace ocl2spv::inline common
