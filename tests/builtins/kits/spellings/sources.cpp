#include "sources.h"

#include <cstddef>

namespace ocl2spv::test {

void PrintTo(Spelling spelling, std::ostream* out) { *out << (spelling == Spelling::Spirv ? "Spirv" : "OpenClC"); }

std::string spelled(Spelling spelling, std::string_view macros, std::string_view source) {
  std::string text = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#define OVERLOAD __attribute__((overloadable))\n";
  if (spelling == Spelling::Spirv) text += macros;
  return text += source;
}

std::string fill(std::string_view text, const std::vector<std::pair<std::string, std::string>>& replacements) {
  std::string result(text);
  for (const auto& [key, value] : replacements) {
    for (std::size_t at = result.find(key); at != std::string::npos; at = result.find(key, at + value.size())) {
      result.replace(at, key.size(), value);
    }
  }
  return result;
}

}  // namespace ocl2spv::test
