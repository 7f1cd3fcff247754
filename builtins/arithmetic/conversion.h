// OpenCL C 6.4.3: convert_<type><lanes>[_sat][_<rounding>].
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/row.h"
#include "mangle/signature.h"

namespace ocl2spv::builtins::conversion {

using enum mangle::Kind;

std::optional<Recipe> parse(std::string_view rest);
std::vector<std::string> list();

/// Saturation and rounding come from the name's suffix. A conversion across signs always saturates.
spirv::Value convertBySuffix(Call& call, mangle::Kind from, mangle::Kind to);
spirv::Value reinterpret(Call& call);
bool keepsSize(const Declaration& declaration);

template <Scalars from, Scalars to>
inline constexpr Overload kConversion{
    .scalars = from, .lanes = kAnyLanes, .result = kT.of(to), .parameters = {kT}, .isConversion = true};
inline constexpr Overload kBitcast{.scalars = kNumbers,
                                   .lanes = kAnyLanes,
                                   .result = kT,
                                   .parameters = {kT.of(kNumbers).withLanes(kAnyLanes)},
                                   .condition = keepsSize};

inline constexpr auto kRules = std::to_array<Rule>({{.prefix = "convert_", .parse = parse, .list = list}});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_ConvertFToU",
     .overloads = kConversion<kFloats, kIntegers>,
     .generator = with<convertBySuffix, Float, Unsigned>},
    {.name = "__spirv_ConvertFToS",
     .overloads = kConversion<kFloats, kIntegers>,
     .generator = with<convertBySuffix, Float, Signed>},
    {.name = "__spirv_ConvertUToF",
     .overloads = kConversion<kIntegers, kFloats>,
     .generator = with<convertBySuffix, Unsigned, Float>},
    {.name = "__spirv_ConvertSToF",
     .overloads = kConversion<kIntegers, kFloats>,
     .generator = with<convertBySuffix, Signed, Float>},
    {.name = "__spirv_UConvert",
     .overloads = kConversion<kIntegers, kIntegers>,
     .generator = with<convertBySuffix, Unsigned, Unsigned>},
    {.name = "__spirv_SConvert",
     .overloads = kConversion<kIntegers, kIntegers>,
     .generator = with<convertBySuffix, Signed, Signed>},
    {.name = "__spirv_FConvert",
     .overloads = kConversion<kFloats, kFloats>,
     .generator = with<convertBySuffix, Float, Float>},
    {.name = "__spirv_SatConvertSToU",
     .overloads = kConversion<kIntegers, kIntegers>,
     .generator = with<convertBySuffix, Signed, Unsigned>},
    {.name = "__spirv_SatConvertUToS",
     .overloads = kConversion<kIntegers, kIntegers>,
     .generator = with<convertBySuffix, Unsigned, Signed>},
    {.name = "__spirv_Bitcast", .overloads = kBitcast, .generator = reinterpret},
});

}  // namespace ocl2spv::builtins::conversion
