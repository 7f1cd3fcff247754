#include "vulkan_driver/printf.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace ocl2spv::vulkan {
namespace {

using Formats = std::map<std::uint32_t, PrintfFormat>;

constexpr std::size_t kWord = sizeof(std::uint32_t);
/// The buffer is filled with this, to show where the record that did not fit would have begun.
constexpr std::uint32_t kUnwritten = ~0U;

/// %[flags][width][.precision][vN][length]letter
struct Conversion {
  std::string head;  ///< Up to the precision.
  std::size_t lanes = 1;
  std::string length;
  char letter = '%';
};

/// Removes the conversion that `text` starts with, after its percent sign.
Conversion takeConversion(std::string_view& text) {
  const auto take = [&](const char* letters) {
    std::string run(text.substr(0, text.find_first_not_of(letters)));
    text.remove_prefix(run.size());
    return run;
  };
  Conversion conversion{"%" + take("-+ #0123456789.")};
  if (!take("v").empty()) conversion.lanes = std::max(std::stoul("0" + take("0123456789")), 1UL);
  conversion.length = take("hl");
  if (text.empty()) return conversion;
  conversion.letter = text.front();
  text.remove_prefix(1);
  return conversion;
}

std::uint64_t takeBits(std::string_view& bytes, std::size_t size) {
  if (size > bytes.size()) throw std::runtime_error("a record of printf is cut short");
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), std::min(size, sizeof bits));
  bytes.remove_prefix(size);
  return bits;
}

template <class Value>
std::string formatted(const std::string& format, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

double realOf(std::uint64_t bits, std::size_t size) {
  if (size == sizeof(cl_half)) return cl_half_to_float(static_cast<cl_half>(bits));
  return size == sizeof(float) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

std::string laneText(const Conversion& conversion, std::uint64_t bits, std::size_t size, const Formats& formats) {
  const auto& [head, lanes, length, letter] = conversion;
  const auto isOneOf = [&](std::string_view letters) {
    return letters.find(conversion.letter) != std::string_view::npos;
  };
  if (isOneOf("aAeEfFgG")) return formatted(head + letter, realOf(bits, size));
  if (letter == 'c') return formatted(head + letter, static_cast<int>(bits));
  if (letter == 's') return formatted(head + letter, formats.contains(bits) ? formats.at(bits).text.c_str() : "(null)");
  if (letter == 'p') return formatted(head + letter, std::bit_cast<void*>(bits));
  if (!isOneOf("diouxX")) throw std::runtime_error(std::string("printf has no conversion %") + letter);
  const std::size_t named = length == "hh"                                   ? 1
                            : length == "h"                                  ? 2
                            : length == "l" || (length.empty() && lanes > 1) ? 8
                                                                             : 4;
  const std::size_t spare = 64 - 8 * std::min(size, named);
  if (isOneOf("di")) return formatted(head + "ll" + letter, static_cast<long long>(bits << spare) >> spare);
  return formatted(head + "ll" + letter, static_cast<unsigned long long>(bits << spare >> spare));
}

std::string argumentText(const Conversion& conversion, std::string_view bytes, const Formats& formats) {
  // Two chars are the one vector that does not fill its words.
  const bool isPadded = conversion.lanes == 2 && conversion.length == "hh" && bytes.size() == kWord;
  const std::size_t size = isPadded ? 1 : bytes.size() / std::bit_ceil(conversion.lanes);
  if (size == 0) throw std::runtime_error("an argument of printf is smaller than its format says");
  std::string text;
  for (std::size_t lane = 0; lane < conversion.lanes; ++lane)
    text += (lane == 0 ? "" : ",") + laneText(conversion, takeBits(bytes, size), size, formats);
  return text;
}

/// Removes the arguments of one record from `bytes`.
std::string takeRecord(const PrintfFormat& format, std::string_view& bytes, const Formats& formats) {
  std::vector<std::string_view> arguments;
  for (const std::uint32_t size : format.sizes) {
    arguments.push_back(bytes.substr(0, size));
    takeBits(bytes, size);
  }
  std::string text;
  std::size_t used = 0;
  std::string_view rest = format.text;
  for (std::size_t percent = 0; (percent = rest.find('%')) != std::string_view::npos;) {
    text += rest.substr(0, percent);
    rest.remove_prefix(percent + 1);
    const Conversion conversion = takeConversion(rest);
    if (conversion.letter == '%')
      text += '%';
    else if (used < arguments.size())
      text += argumentText(conversion, arguments[used++], formats);
  }
  return text.append(rest);
}

}  // namespace

void clearPrintfBuffer(std::span<char> buffer) {
  std::memset(buffer.data(), static_cast<unsigned char>(kUnwritten), buffer.size());
  std::memset(buffer.data(), 0, kWord);
}

std::string printedText(std::span<const char> buffer, const Formats& formats) {
  std::string_view bytes(buffer.data(), buffer.size() / kWord * kWord);
  const std::uint64_t asked = takeBits(bytes, kWord) * kWord;
  const bool isFull = asked > bytes.size();
  bytes = bytes.substr(0, asked);
  std::string text;
  while (!bytes.empty()) {
    const auto id = static_cast<std::uint32_t>(takeBits(bytes, kWord));
    if (id == kUnwritten && isFull) break;
    if (!formats.contains(id)) throw std::runtime_error("printf has no format " + std::to_string(id));
    text += takeRecord(formats.at(id), bytes, formats);
  }
  return text;
}

}  // namespace ocl2spv::vulkan
