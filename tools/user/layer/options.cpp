#include "options.h"

#include <algorithm>
#include <array>
#include <vector>

#include "dialect/build_options.h"

namespace layer {
namespace {

using namespace std::string_view_literals;

constexpr std::array kForBoth = {"-cl-denorms-are-zero"sv,
                                 "-cl-fast-relaxed-math"sv,
                                 "-cl-finite-math-only"sv,
                                 "-cl-fp32-correctly-rounded-divide-sqrt"sv,
                                 "-cl-kernel-arg-info"sv,
                                 "-cl-mad-enable"sv,
                                 "-cl-no-signed-zeros"sv,
                                 "-cl-no-subgroup-ifp"sv,
                                 "-cl-opt-disable"sv,
                                 "-cl-uniform-work-group-size"sv,
                                 "-cl-unsafe-math-optimizations"sv,
                                 "-g"sv};
constexpr std::array kPermissions = {
    "-cl-denorms-are-zero"sv, "-cl-fast-relaxed-math"sv,       "-cl-finite-math-only"sv,
    "-cl-mad-enable"sv,       "-cl-no-signed-zeros"sv,         "-cl-no-subgroup-ifp"sv,
    "-cl-opt-disable"sv,      "-cl-uniform-work-group-size"sv, "-cl-unsafe-math-optimizations"sv};
constexpr std::array kOpenClOnlyForSource = {"-cl-ext="sv, "-cl-no-stdinc"sv,       "-cl-single-precision-constant"sv,
                                             "-cl-std="sv, "-cl-strict-aliasing"sv, "-cl-zero-init-local-mem-vars"sv};
/// These would change the meaning of the source, so our compiler must take them or refuse them.
constexpr std::array kAboutLanguage = {"-f"sv, "-std"sv, "--std"sv, "-x"sv, "-X"sv, "-W"sv};

bool startsWithAny(std::string_view word, const auto& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

void append(std::string& text, std::string_view word) {
  if (!text.empty()) text += ' ';
  const bool needsQuotes = word.empty() || word.find_first_of(" \t\n\r\f\v") != std::string_view::npos;
  if (needsQuotes) text += '"';
  for (const char letter : word) text += letter == '"' ? "\\\"" : std::string(1, letter);
  if (needsQuotes) text += '"';
}

/// A runtime reads a module by the rules of this version. It may know neither C++ nor 3.1, which are built on these.
std::string_view standardForModule(std::string_view option) {
  if (option.ends_with("2021") || option.ends_with("3.1")) return "-cl-std=CL3.0";
  return option.find("++") != std::string_view::npos ? "-cl-std=CL2.0" : option;
}

}  // namespace

SortedOptions sortOptions(std::string_view options) {
  SortedOptions sorted;
  bool isValue = false;
  for (const std::string& word : ocl2spv::dialect::splitBuildOptions(options)) {
    const bool isOurs =
        word.starts_with("-cl-") ? startsWithAny(word, kOpenClOnlyForSource) : ocl2spv::dialect::isSourceOption(word);
    const bool isShared = !isValue && std::ranges::count(kForBoth, word) != 0;
    if (isValue || isShared || isOurs || startsWithAny(word, kAboutLanguage)) {
      append(sorted.forSource, word);
      if (isShared) append(sorted.forModule, word);
      if (!isValue && word.starts_with("-cl-std=")) append(sorted.forModule, standardForModule(word));
    } else {
      append(sorted.forModule, word);
      append(sorted.unknown, word);
    }
    isValue = !isValue && ocl2spv::dialect::takesSeparateValue(word);
  }
  return sorted;
}

std::string joinOptions(std::span<const std::string> parts) {
  std::vector<std::vector<std::string>> lists;
  for (const std::string& part : parts) {
    std::vector<std::string> words = ocl2spv::dialect::splitBuildOptions(part);
    if (std::ranges::count(lists, words) == 0) lists.push_back(std::move(words));
  }
  std::string joined;
  std::string standard;
  std::vector<std::string> known;
  for (const std::vector<std::string>& words : lists) {
    for (const std::string& word : words) {
      const auto hasIt = [&](const auto& list) { return std::ranges::count(list, word) != 0; };
      if (word.starts_with("-cl-std=")) {
        standard = std::max(standard, word);
      } else if (!hasIt(known) && (!hasIt(kPermissions) || std::ranges::all_of(lists, hasIt))) {
        append(joined, word);
        if (hasIt(kForBoth)) known.push_back(word);
      }
    }
  }
  if (!standard.empty()) append(joined, standard);
  return joined;
}

LinkOptions sortLinkOptions(std::string_view options) {
  LinkOptions sorted;
  for (const std::string& word : ocl2spv::dialect::splitBuildOptions(options)) {
    if (word == "-create-library") {
      sorted.createsLibrary = true;
    } else if (word == "-enable-link-options") {
      sorted.enablesLinkOptions = true;
    } else if (word == "-cl-no-signed-zeroes") {
      append(sorted.permissions, "-cl-no-signed-zeros");
    } else {
      append(std::ranges::count(kPermissions, word) != 0 ? sorted.permissions : sorted.unknown, word);
    }
  }
  return sorted;
}

}  // namespace layer
