// OpenCL C 6.4.3: convert_<type><lanes>[_sat][_<rounding>].
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/shapes.h"
#include "mangle/signature.h"

namespace ocl2spv::builtins::conversion {

using enum mangle::Kind;

void parse(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> list();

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
    {"__spirv_ConvertFToU", kConversion<kFloats, kIntegers>, Conversion{Float, Unsigned}},
    {"__spirv_ConvertFToS", kConversion<kFloats, kIntegers>, Conversion{Float, Signed}},
    {"__spirv_ConvertUToF", kConversion<kIntegers, kFloats>, Conversion{Unsigned, Float}},
    {"__spirv_ConvertSToF", kConversion<kIntegers, kFloats>, Conversion{Signed, Float}},
    {"__spirv_UConvert", kConversion<kIntegers, kIntegers>, Conversion{Unsigned, Unsigned}},
    {"__spirv_SConvert", kConversion<kIntegers, kIntegers>, Conversion{Signed, Signed}},
    {"__spirv_FConvert", kConversion<kFloats, kFloats>, Conversion{Float, Float}},
    {"__spirv_SatConvertSToU", kConversion<kIntegers, kIntegers>, Conversion{Signed, Unsigned}},
    {"__spirv_SatConvertUToS", kConversion<kIntegers, kIntegers>, Conversion{Unsigned, Signed}},
    {"__spirv_Bitcast", kBitcast, Custom{reinterpret, {spv::Op::OpBitcast}}},
});

}  // namespace ocl2spv::builtins::conversion
