#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace ocl2spv::difftest {

/// The same seed gives the same numbers with every standard library, which its distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  unsigned below(std::uint64_t end) { return engine_() % end; }
  unsigned between(unsigned least, unsigned most) { return least + below(most - least + 1); }
  bool percent(unsigned chance) { return below(100) < chance; }

  template <class Range>
  auto from(const Range& choices) {
    return std::data(choices)[below(std::size(choices))];
  }
  unsigned number(std::initializer_list<unsigned> choices) { return from(choices); }
  std::string word(std::initializer_list<const char*> choices) { return from(choices); }

 private:
  std::mt19937_64 engine_;
};

/// Replaces $0 to $9 in `pattern`. The arguments are a braced list, so that they draw their random numbers in order.
inline std::string fill(std::string_view pattern, std::initializer_list<std::string> arguments) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    text += pattern[i] == '$' ? std::data(arguments)[pattern[++i] - '0'] : std::string(1, pattern[i]);
  }
  return text;
}

}  // namespace ocl2spv::difftest
