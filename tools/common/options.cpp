#include "common/options.h"

#include <algorithm>

namespace ocl2spv::inline common {
namespace {

std::string_view withoutDashes(std::string_view spelling) {
  return spelling.substr(spelling.starts_with("--") ? 2 : 1);
}

std::string_view withoutShortName(std::string_view synopsis) {
  return synopsis.substr(synopsis.find(", ") == 2 ? 4 : 0);
}

bool isCalled(const Option& option, std::string_view name) {
  const auto startsWithName = [&](std::string_view text) {
    return !text.empty() && withoutDashes(text.substr(0, text.find_first_of(", ["))) == name;
  };
  return startsWithName(option.synopsis) || startsWithName(withoutShortName(option.synopsis));
}

/// Applies the option that `arguments` starts with, and returns how many arguments it took.
std::size_t takeOption(std::span<const std::string> arguments, const OptionTable& table, const OtherOptions& other) {
  const std::string_view argument = arguments.front();
  const std::string_view spelling = argument.substr(0, argument.find('='));
  const auto wrong = [&](const std::string& how) { return UsageError(inQuotes(spelling) + " " + how); };
  const auto option = std::ranges::find_if(table, [&](auto& row) { return isCalled(row, withoutDashes(spelling)); });
  if (option == table.end()) {
    if (const std::size_t taken = other ? other(arguments) : 0; taken != 0) return taken;
    throw UsageError("unknown option " + inQuotes(spelling));
  }
  if (!option->apply) throw wrong("is not supported: " + std::string(option->help));

  const bool isJoined = spelling != argument;
  const bool needsValue = withoutShortName(option->synopsis).find(' ') != std::string_view::npos;
  if (isJoined && !needsValue && !option->synopsis.ends_with(']')) throw wrong("takes no value");
  const bool takesNext = needsValue && !isJoined;
  if (takesNext && arguments.size() < 2) throw wrong("needs a value");
  const Value value = takesNext ? arguments[1] : argument.substr(spelling.size() + (isJoined ? 1 : 0));
  try {
    option->apply(value);
  } catch (const BadValue& bad) {
    throw wrong("needs " + bad.expected + ", not " + inQuotes(value));
  }
  return takesNext ? 2 : 1;
}

}  // namespace

Words parseOptions(std::span<const std::string> arguments, const OptionTable& table, const OtherOptions& other) {
  Words operands;
  while (!arguments.empty() && arguments.front() != "--") {
    const bool isOption = arguments.front().size() > 1 && arguments.front().starts_with('-');
    if (!isOption) operands.push_back(arguments.front());
    arguments = arguments.subspan(isOption ? takeOption(arguments, table, other) : 1);
  }
  if (!arguments.empty()) operands.insert(operands.end(), arguments.begin() + 1, arguments.end());
  return operands;
}

std::string describe(const OptionTable& table) {
  constexpr std::size_t kSynopsisWidth = 26;
  std::string text;
  for (const Option& option : table) {
    const std::string help(option.help);
    text +=
        option.synopsis.empty() ? "\n" + help + ":\n" : "  " + padded(option.synopsis, kSynopsisWidth) + help + "\n";
  }
  return text;
}

}  // namespace ocl2spv::inline common
