#include "mangle/words.h"

#include <algorithm>
#include <cstddef>

namespace ocl2spv::mangle {
namespace {

std::string_view spellScalar(const Type& type) {
  if (type.kind == Kind::Void) return "void";
  if (type.kind == Kind::Bool) return "bool";
  if (type.kind == Kind::Named) return type.name;
  for (const NumberName& number : kNumberNames) {
    if (number.kind == type.kind && number.width == type.width) return number.name;
  }
  return {};
}

std::string spellAddressSpace(unsigned space) {
  constexpr std::array<std::string_view, 5> kNames{"", "global ", "constant ", "local ", "generic "};
  return space < kNames.size() ? std::string(kNames[space]) : "addrspace(" + std::to_string(space) + ") ";
}

}  // namespace

bool take(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

unsigned takeLanes(std::string_view& text) {
  for (const unsigned lanes : kLaneCounts) {
    if (lanes != 1 && take(text, spellLanes(lanes))) return lanes;
  }
  return 1;
}

std::optional<Type> takeNumberType(std::string_view& text) {
  for (const NumberName& number : kNumberNames) {
    if (take(text, number.name)) return Type{.kind = number.kind, .width = number.width, .lanes = takeLanes(text)};
  }
  return std::nullopt;
}

std::optional<Rounding> takeRounding(std::string_view& text) {
  for (std::size_t index = 0; index < kRoundingSuffixes.size(); ++index) {
    if (take(text, kRoundingSuffixes[index])) return static_cast<Rounding>(index);
  }
  return std::nullopt;
}

Suffix takeSuffix(std::string_view& text) {
  const std::size_t before = text.size();
  Suffix suffix;
  suffix.saturates = take(text, "_sat");
  suffix.rounding = takeRounding(text);
  suffix.length = before - text.size();
  return suffix;
}

std::string spellLanes(unsigned lanes) { return lanes == 1 ? "" : std::to_string(lanes); }

std::string spell(const Type& type) {
  const std::string_view scalar = spellScalar(type);
  if (scalar.empty()) return {};
  return spellAddressSpace(type.addressSpace) + (type.isAtomic ? "atomic_" : "") + std::string(scalar) +
         spellLanes(type.lanes) + std::string(type.indirections, '*');
}

std::string symbolFor(std::string_view name, const std::vector<Type>& parameters) {
  // In the order of kNumberNames.
  constexpr auto kCodes = std::to_array<std::string_view>({"c", "h", "s", "t", "i", "j", "l", "m", "Dh", "f", "d"});
  std::string symbol = "_Z" + std::to_string(name.size()) + std::string(name);
  bool hasVector = false;
  for (const Type& type : parameters) {
    const auto* number = std::ranges::find_if(
        kNumberNames, [&](const NumberName& one) { return one.kind == type.kind && one.width == type.width; });
    const std::string code(kCodes.at(number - kNumberNames.begin()));
    symbol.append(type.indirections, 'P');
    symbol += type.lanes == 1 ? code : (hasVector ? "S_" : "Dv" + std::to_string(type.lanes) + "_" + code);
    hasVector |= type.lanes != 1;
  }
  return symbol;
}

}  // namespace ocl2spv::mangle
