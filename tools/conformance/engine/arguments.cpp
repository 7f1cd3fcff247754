#include "engine/arguments.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <optional>

#include "engine/escape.h"
#include "engine/system.h"

namespace ocl2spv::conformance {
namespace {

void printHelp(const Usage& usage) {
  constexpr unsigned kFlagWidth = 28;
  llvm::outs() << usage.synopsis << "\n\nOptions:\n";
  for (const Flag& flag : usage.flags) {
    const std::string spelling = "--" + std::string(flag.name) + " " + std::string(flag.valueName);
    llvm::outs() << "  " << llvm::left_justify(spelling, kFlagWidth) << flag.help << "\n";
  }
}

// Takes the flag's value from `rest` if it stands apart.
void applyFlag(llvm::StringRef argument, std::span<char* const>& rest, const Usage& usage) {
  const llvm::StringRef spelling = argument.split('=').first;
  const auto flag =
      std::ranges::find_if(usage.flags, [&](const Flag& known) { return spelling == "--" + std::string(known.name); });
  if (flag == usage.flags.end()) throw UsageError("unknown option '" + spelling.str() + "'");
  std::string value = argument.split('=').second.str();
  if (flag->valueName.empty() && spelling != argument) throw UsageError(spelling.str() + " takes no value");
  if (!flag->valueName.empty() && spelling == argument && !rest.empty()) {
    value = rest.front();
    rest = rest.subspan(1);
  }
  if (!flag->valueName.empty() && value.empty()) throw UsageError(spelling.str() + " needs a value");
  try {
    flag->apply(value);
  } catch (const UsageError& expected) {
    throw UsageError(spelling.str() + " takes " + expected.what() + ", not '" + value + "'");
  }
}

// Returns nothing if help is asked for.
std::optional<Words> parse(std::span<char* const> rest, const Usage& usage) {
  Words operands;
  for (bool takesFlags = true; !rest.empty();) {
    const llvm::StringRef argument = rest.front();
    rest = rest.subspan(1);
    if (!takesFlags || !argument.starts_with("-")) {
      operands.push_back(argument.str());
    } else if (argument == "--help" || argument == "-h") {
      return std::nullopt;
    } else if (argument == "--") {
      takesFlags = false;
    } else {
      applyFlag(argument, rest, usage);
    }
  }
  return operands;
}

}  // namespace

int runCommand(std::span<char* const> arguments, const Usage& usage, const std::function<bool(const Words&)>& run) {
  const llvm::StringRef program = llvm::sys::path::filename(arguments.front());
  try {
    const std::optional<Words> operands = parse(arguments.subspan(1), usage);
    if (!operands) printHelp(usage);
    return !operands || run(*operands) ? 0 : 1;
  } catch (const UsageError& error) {
    llvm::errs() << program << ": " << printable(error.what()) << "; see --help\n";
  } catch (const std::exception& error) {
    llvm::errs() << program << ": " << printable(error.what()) << "\n";
  }
  return 2;
}

}  // namespace ocl2spv::conformance
