#include "command_line.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "clang_options.h"
#include "option.h"
#include "text.h"

namespace ocl2spv::cli {
namespace {

/// An argument that starts with a dash, taken apart.
struct WrittenOption {
  std::string_view spelling;  ///< With its dashes, without its value.
  std::string_view name;
  std::optional<std::string_view> value;
};

WrittenOption takeApart(std::string_view argument) {
  WrittenOption written{.spelling = argument};
  if (argument.starts_with("-j") && argument.size() > 2 && std::isdigit(static_cast<unsigned char>(argument[2])) != 0) {
    written = {.spelling = argument.substr(0, 2), .value = argument.substr(2)};
  } else if (const std::size_t equals = argument.find('='); equals != std::string_view::npos) {
    written = {.spelling = argument.substr(0, equals), .value = argument.substr(equals + 1)};
  }
  written.name = written.spelling.substr(written.spelling.starts_with("--") ? 2 : 1);
  return written;
}

const Option* findIn(std::span<const Option> options, std::string_view name) {
  const auto found = std::ranges::find_if(
      options, [&](const Option& option) { return option.name == name || option.shortName == name; });
  return found == options.end() ? nullptr : &*found;
}

const Option* findOption(std::string_view name) {
  if (name.empty()) return nullptr;
  for (const OptionGroup& group : ownOptions()) {
    if (const Option* option = findIn(group.options, name)) return option;
  }
  return findIn(llvmSpirvOptions(), name);
}

/// Applies the option that `arguments` starts with, and returns how many arguments it took.
std::size_t takeOption(std::span<const std::string> arguments, Command& command) {
  const WrittenOption written = takeApart(arguments.front());
  const Option* option = findOption(written.name);
  if (option == nullptr) {
    const std::size_t taken = takeClangOption(arguments, command.source);
    if (taken == 0) throw UsageError("unknown option " + inQuotes(written.spelling));
    const bool suitsIr = written.spelling == "-g" || written.spelling.starts_with("-M");
    if (!suitsIr && !command.source.firstCompileOption) command.source.firstCompileOption = arguments.front();
    return taken;
  }
  if (option->apply == nullptr) {
    throw UsageError(inQuotes(written.spelling).append(" is not supported: ").append(option->refusal));
  }
  if (option->takes == Takes::Nothing && written.value)
    throw UsageError(inQuotes(written.spelling) + " takes no value");

  const bool takesNext = option->takes == Takes::Value && !written.value;
  if (takesNext && arguments.size() < 2) throw UsageError(inQuotes(written.spelling) + " needs a value");
  const std::string_view value = takesNext ? arguments[1] : written.value.value_or("");
  try {
    option->apply(command, value);
  } catch (const BadValue& bad) {
    throw UsageError(inQuotes(written.spelling) + " needs " + bad.expected + ", not " + inQuotes(value));
  }
  return takesNext ? 2 : 1;
}

}  // namespace

Command parseCommandLine(std::string_view programName, std::span<const std::string> arguments) {
  Command command;
  command.options.leakMemory = true;  // A worker exits after its one translation.
  command.actsAsLlvmSpirv = programName.starts_with("llvm-spirv");
  if (command.actsAsLlvmSpirv) {
    command.options.library = true;
    command.options.target.spirvExtensions.others = false;
  }

  while (!arguments.empty()) {
    const std::string& argument = arguments.front();
    if (argument == "--") {
      command.inputs.insert(command.inputs.end(), arguments.begin() + 1, arguments.end());
      break;
    }
    const bool isOption = argument.size() > 1 && argument.front() == '-';
    if (!isOption) command.inputs.push_back(argument);
    arguments = arguments.subspan(isOption ? takeOption(arguments, command) : 1);
  }

  if (command.actsAsLlvmSpirv && command.inputs.empty()) command.inputs.emplace_back("-");
  return command;
}

}  // namespace ocl2spv::cli
