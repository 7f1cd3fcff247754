#pragma once

#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "command.h"

namespace ocl2spv::cli {

enum class Takes : std::uint8_t {
  Nothing,
  Value,          ///< --name=VALUE or --name VALUE
  OptionalValue,  ///< --name or --name=VALUE
};

/// An option's value is unusable. The text says what it should be, such as "a number".
struct BadValue {
  std::string expected;
};

/// One row of an option table. Every option may be written with one dash or two.
struct Option {
  std::string_view name;
  std::string_view shortName;
  Takes takes = Takes::Nothing;
  std::string_view valueName;
  std::string_view help;
  void (*apply)(Command& command, std::string_view value) = nullptr;
  std::string_view refusal;  ///< For a known option that cannot be honoured: why not.
};

struct OptionGroup {
  std::string_view title;
  std::span<const Option> options;
};

std::span<const OptionGroup> ownOptions();
/// The options of llvm-spirv that have no counterpart among our own.
std::span<const Option> llvmSpirvOptions();

void chooseAssembly(Command& command, std::string_view value);

template <typename Number>
Number parseNumber(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) throw BadValue{"a number"};
  return number;
}

template <typename Value>
struct Choice {
  std::string_view name;
  Value value;
};

template <typename Value>
Value parseChoice(std::string_view text, std::initializer_list<Choice<Value>> choices) {
  std::string names;
  for (const Choice<Value>& choice : choices) {
    if (choice.name == text) return choice.value;
    names.append(names.empty() ? "one of " : ", ").append(choice.name);
  }
  throw BadValue{names};
}

}  // namespace ocl2spv::cli
