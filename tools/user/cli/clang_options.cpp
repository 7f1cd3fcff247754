// Only the shape of each option is known here. Clang judges the rest, in its own words.

#include "clang_options.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "common/text.h"
#include "dialect/clang_defaults.h"

namespace ocl2spv::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::array kFlags = {"-w"sv, "-m32"sv, "-m64"sv, "-MP"sv, "-nostdinc"sv};
constexpr std::array kFamilies = {"-cl-"sv, "-O"sv, "-g"sv, "-W"sv, "-R"sv, "-f"sv, "-pedantic"sv, "--target="sv};
constexpr std::array kWithValue = {"-D"sv,       "-U"sv,      "-I"sv,  "-isystem"sv, "-iquote"sv, "-include"sv,
                                   "-imacros"sv, "-Xclang"sv, "-MF"sv, "-MT"sv,      "-MQ"sv};

void takeWithValue(std::string_view option, const std::string& value, SourceOptions& source) {
  if (option == "-MF") {
    source.dependencyFile = value;
  } else if (option == "-MT" || option == "-MQ") {
    if (!source.dependencyTargets.empty()) source.dependencyTargets += ' ';
    source.dependencyTargets += option == "-MQ" ? quotedForMake(value) : value;
  } else {
    source.clangArguments.insert(source.clangArguments.end(), {std::string(option), value});
  }
}

}  // namespace

std::size_t takeClangOption(std::span<const std::string> arguments, SourceOptions& source) {
  const std::string& argument = arguments.front();
  const auto starts = [&](std::string_view prefix) { return argument.starts_with(prefix); };

  if (dialect::isPermission(argument)) return 1;
  // Clang's driver drops -cl-ext whenever -cl-std is given, so it goes straight to the compiler.
  if (starts("-cl-ext=")) source.clangArguments.emplace_back("-Xclang");
  const bool asksForDependencies = argument == "-MD" || argument == "-MMD";
  if (asksForDependencies || std::ranges::count(kFlags, argument) != 0 || std::ranges::any_of(kFamilies, starts)) {
    source.writesDependencies |= asksForDependencies;
    source.clangArguments.push_back(argument);
    return 1;
  }

  // Clang's -target has no joined form, and one would swallow a mistyped --target-env.
  const auto* option = std::ranges::find_if(kWithValue, starts);
  if (option == kWithValue.end() && argument != "-target") return 0;
  if (option != kWithValue.end() && argument.size() > option->size()) {
    takeWithValue(*option, argument.substr(option->size()), source);
    return 1;
  }
  if (arguments.size() < 2) throw UsageError(inQuotes(argument) + " needs a value");
  takeWithValue(argument, arguments[1], source);
  return 2;
}

}  // namespace ocl2spv::cli
