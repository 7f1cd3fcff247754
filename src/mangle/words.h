// The words that builtin names are made of: OpenCL C's type names, lane counts and conversion suffixes.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "mangle/signature.h"

namespace ocl2spv::mangle {

struct NumberName {
  std::string_view name;
  Kind kind;
  unsigned width;
};

inline constexpr auto kNumberNames = std::to_array<NumberName>({
    {"char", Kind::Signed, 8},
    {"uchar", Kind::Unsigned, 8},
    {"short", Kind::Signed, 16},
    {"ushort", Kind::Unsigned, 16},
    {"int", Kind::Signed, 32},
    {"uint", Kind::Unsigned, 32},
    {"long", Kind::Signed, 64},
    {"ulong", Kind::Unsigned, 64},
    {"half", Kind::Float, 16},
    {"float", Kind::Float, 32},
    {"double", Kind::Float, 64},
});
inline constexpr std::array<unsigned, 6> kLaneCounts{1, 2, 3, 4, 8, 16};
/// In the order of Rounding.
inline constexpr std::array<std::string_view, 4> kRoundingSuffixes{"_rte", "_rtz", "_rtp", "_rtn"};

// Each of these removes what it recognises from the front of the text.
bool take(std::string_view& text, std::string_view word);
/// 1 if the text starts with no vector size.
unsigned takeLanes(std::string_view& text);
/// "uchar4"
std::optional<Type> takeNumberType(std::string_view& text);
std::optional<Rounding> takeRounding(std::string_view& text);
/// "_sat_rte", either part of it, or nothing.
Suffix takeSuffix(std::string_view& text);

/// Empty for one lane.
std::string spellLanes(unsigned lanes);
/// As in OpenCL C: "global float4*". Empty for Kind::Other.
std::string spell(const Type& type);
/// The symbol of a function of numbers and private pointers to them. All vectors among them must have one type.
std::string symbolFor(std::string_view name, const std::vector<Type>& parameters);

}  // namespace ocl2spv::mangle
