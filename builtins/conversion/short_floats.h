// bfloat16 and tensor float 32, for which these builtins have no type: one is held in a ushort, the other in a float.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::short_floats {

// Each is Intel's instruction where the target grants it, and otherwise a formula on the bits.
spirv::Value toBfloat(Call& call);
spirv::Value fromBfloat(Call& call);
spirv::Value toTensorFloat(Call& call);

/// intel_convert_bfloat16<lanes>_as_ushort<lanes> and intel_convert_as_bfloat16<lanes>_float<lanes>
void parse(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> list();

inline constexpr Overload kToBits{.scalars = kFloat, .lanes = kAnyLanes, .result = kT.of(kUShort), .parameters = {kT}};
inline constexpr Overload kFromBits{
    .scalars = kFloat, .lanes = kAnyLanes, .result = kT, .parameters = {kT.of(kUShort)}};

inline constexpr auto kRows = std::to_array<Row>({
    {"__spirv_ConvertFToBF16INTEL", kToBits, Custom{toBfloat, {newer::OpConvertFToBF16INTEL}}},
    {"__spirv_ConvertBF16ToFINTEL", kFromBits, Custom{fromBfloat, {newer::OpConvertBF16ToFINTEL}}},
    {"__spirv_RoundFToTF32INTEL", kUnary<kFloat>, Custom{toTensorFloat, {newer::OpRoundFToTF32INTEL}}},
});

inline constexpr std::array kRules{Rule{.prefix = "intel_convert_", .parse = parse, .list = list}};

}  // namespace ocl2spv::builtins::short_floats
