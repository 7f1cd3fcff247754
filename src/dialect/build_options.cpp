#include "dialect/build_options.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "dialect/clang_defaults.h"
#include "support/refusal.h"

namespace ocl2spv::dialect {
namespace {

using namespace std::string_view_literals;

constexpr std::array kWithValue = {"-D"sv, "-U"sv, "-I"sv, "-isystem"sv, "-iquote"sv, "-include"sv, "-imacros"sv};
constexpr std::array kFlags = {"-w"sv, "-g"sv, "-g0"sv, "-gline-tables-only"sv, "-m32"sv, "-m64"sv};
constexpr std::array kFamilies = {"-cl-"sv, "-O"sv, "-R"sv, "-pedantic"sv, "-ffp-contract="sv, "-ferror-limit="sv};
/// Each may follow -f or -fno-.
constexpr std::array kSwitches = {"builtin"sv,       "caret-diagnostics"sv, "discard-value-names"sv,
                                  "fast-math"sv,     "finite-math-only"sv,  "gnu89-inline"sv,
                                  "inline"sv,        "inline-functions"sv,  "signed-char"sv,
                                  "slp-vectorize"sv, "strict-aliasing"sv,   "unroll-loops"sv,
                                  "unsigned-char"sv, "vectorize"sv,         "wrapv"sv};

bool standsAlone(std::string_view option) {
  // With a comma, -W hands any option to another stage.
  if (option.starts_with("-W")) return option.find(',') == std::string_view::npos;
  if (std::ranges::any_of(kFamilies, [&](std::string_view family) { return option.starts_with(family); })) return true;
  if (!option.starts_with("-f")) return std::ranges::count(kFlags, option) != 0;
  return std::ranges::count(kSwitches, option.substr(option.starts_with("-fno-") ? 5 : 2)) != 0;
}

[[noreturn]] void refuseOption(const std::string& option, const char* reason) {
  throw Refusal(Code::InvalidOption, "the build option '" + option + "' " + reason);
}

}  // namespace

std::vector<std::string> splitBuildOptions(std::string_view text) {
  std::vector<std::string> words;
  bool inWord = false;
  bool inQuotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!inQuotes && std::isspace(static_cast<unsigned char>(text[i])) != 0) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (text[i] == '"') {
      inQuotes = !inQuotes;
    } else {
      if (text.substr(i).starts_with("\\\"") || (!inQuotes && text.substr(i).starts_with("\\ "))) ++i;
      words.back() += text[i];
    }
  }
  if (inQuotes) refuseOption(words.back(), "lacks its closing quote");
  return words;
}

bool takesSeparateValue(std::string_view option) { return std::ranges::count(kWithValue, option) != 0; }

bool isSourceOption(std::string_view option) {
  return standsAlone(option) || std::ranges::any_of(kWithValue, [&](auto one) { return option.starts_with(one); });
}

std::vector<std::string> parseBuildOptions(std::string_view text) {
  const std::vector<std::string> words = splitBuildOptions(text);
  std::vector<std::string> arguments;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (isPermission(*word)) continue;
    if (standsAlone(*word)) {
      // Clang's driver drops -cl-ext whenever -cl-std is given, so it goes straight to the compiler.
      if (word->starts_with("-cl-ext=")) arguments.emplace_back("-Xclang");
      arguments.push_back(*word);
      continue;
    }
    const auto* option = std::ranges::find_if(kWithValue, [&](std::string_view one) { return word->starts_with(one); });
    if (option == kWithValue.end()) refuseOption(*word, "is unknown");
    const bool isJoined = word->size() > option->size();
    if (!isJoined && word + 1 == words.end()) refuseOption(*word, "needs a value");
    std::string value = isJoined ? word->substr(option->size()) : *++word;
    // Clang's driver looks for some options in every word, also in the values of others.
    if (value.starts_with('-')) {
      if (*option == "-D" || *option == "-U") refuseOption(std::string(*option) + " " + value, "names no macro");
      value.insert(0, "./");
    }
    arguments.insert(arguments.end(), {std::string(*option), value});
  }
  return arguments;
}

}  // namespace ocl2spv::dialect
