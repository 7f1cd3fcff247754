// The command lines of all programs. LLVM's cl::opt would cost every run its static constructors.
#pragma once

#include <charconv>
#include <functional>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text.h"

namespace ocl2spv::inline common {

/// The command line is wrong, whatever the files hold.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An option's value is unusable. The text says what it should be, such as "a number".
struct BadValue {
  std::string expected;
};

using Value = std::string_view;

/// Every name may be written with one dash or two, and a value that is not optional after "=" or as the next argument.
struct Option {
  std::string_view synopsis;  ///< As in "--flag", "-o, --output FILE" or "--report[=FORMAT]".
  std::string_view help;
  std::function<void(Value)> apply;  ///< Without one the option is refused, and `help` says why.
};

using OptionTable = std::vector<Option>;

/// Takes an option that is not in the table from the start of its arguments. Returns how many that took, or 0.
using OtherOptions = std::function<std::size_t(std::span<const std::string>)>;

/// Applies the options in their order, and returns the other arguments. Throws UsageError.
Words parseOptions(std::span<const std::string> arguments, const OptionTable& table, const OtherOptions& other = {});

/// A row that is only a title in the help.
inline Option heading(std::string_view title) { return {.help = title}; }

std::string describe(const OptionTable& table);

template <typename Number>
Number parseNumber(Value text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) throw BadValue{"a number"};
  return number;
}

template <typename Choice>
Choice parseChoice(Value text, std::initializer_list<std::pair<Value, Choice>> choices) {
  std::string names;
  for (const auto& [name, choice] : choices) {
    if (name == text) return choice;
    names.append(names.empty() ? "one of " : ", ").append(name);
  }
  throw BadValue{names};
}

// What most options do.

template <typename Setting>
auto set(Setting& setting, Setting to) {
  return [&setting, to](Value) { setting = to; };
}

template <typename Text>
auto store(Text& setting) {
  return [&setting](Value text) { setting = text; };
}

template <typename Number>
auto storeNumber(Number& setting, std::type_identity_t<Number> least = 0) {
  return [&setting, least](Value text) {
    setting = parseNumber<Number>(text);
    const bool isInRange = setting >= least;  // False for NaN too.
    if (!isInRange) throw BadValue{"a number in range"};
  };
}

}  // namespace ocl2spv::inline common
