#pragma once

#include <charconv>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::conformance {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Written as "--name VALUE" or "--name=VALUE", or as "--name" alone if `valueName` is empty.
struct Flag {
  std::string_view name;
  std::string_view valueName;
  std::string_view help;
  std::function<void(const std::string&)> apply;  ///< Throws UsageError with what the value should have been.
};

struct Usage {
  std::string_view synopsis;
  std::vector<Flag> flags;
};

template <typename Number>
Number parseNumber(std::string_view text, Number least = 0) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool isInRange = number >= least;  // False for NaN too.
  if (error != std::errc() || end != text.data() + text.size() || !isInRange) throw UsageError("a number in range");
  return number;
}

/// Applies the flags and gives the other arguments to `run`. Answers --help, and reports whatever is thrown.
/// The exit status is 0 if `run` returns true, 1 if it returns false, and 2 if it could not be done.
int runCommand(std::span<char* const> arguments, const Usage& usage,
               const std::function<bool(const std::vector<std::string>&)>& run);

}  // namespace ocl2spv::conformance
