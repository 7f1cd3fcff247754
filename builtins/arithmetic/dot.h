// Dot products: OpenCL C 6.15.5 and cl_khr_integer_dot_product.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "builtins/arithmetic/geometric.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::dot {

enum class Signs : std::uint8_t { Unsigned, Signed, FirstSigned, SecondSigned };
using enum Signs;

spirv::Value floatDot(Call& call);
/// Scalar factors are four packed bytes. A third argument is added with saturation.
spirv::Value integerDot(Call& call, Signs signs);
spirv::Value dotBySigns(Call& call);
/// Packed factors may be followed by their format.
spirv::Value spirvDot(Call& call, Signs signs, bool accumulates);
/// The result is at least as wide as a lane, and an accumulator has its type.
bool hasWideResult(const Declaration& declaration);
bool hasWideAccumulator(const Declaration& declaration);

inline constexpr std::string_view kExtension = "cl_khr_integer_dot_product";
inline constexpr std::string_view kVectorFeature = "__opencl_c_integer_dot_product_input_4x8bit";
inline constexpr std::string_view kPackedFeature = "__opencl_c_integer_dot_product_input_4x8bit_packed";

inline constexpr Pattern kFourBytes = number(kChar | kUChar, 4);
inline constexpr Pattern kWord = number(kUInt);
inline constexpr Pattern kSum = number(kIntegers);
inline constexpr Pattern kFormat = number(kEnum);

inline constexpr Overload kFloatDot{
    .scalars = kFloats, .lanes = geometric::kPoints, .result = kT.scalar(), .parameters = {kT, kT}};
inline constexpr Overload kBytes{.result = kWord, .parameters = {kFourBytes, kFourBytes}};
inline constexpr auto kBytesAndSum = std::to_array<Overload>({
    {.scalars = kUInt, .result = kT, .parameters = {number(kUChar, 4), number(kUChar, 4), kT}},
    {.scalars = kInt, .result = kT, .parameters = {number(kChar, 4), kFourBytes, kT}},
    {.scalars = kInt, .result = kT, .parameters = {number(kUChar, 4), number(kChar, 4), kT}},
});
inline constexpr Overload kPacked{.result = kWord, .parameters = {kWord, kWord}};
template <Scalars scalars>
inline constexpr Overload kPackedAndSum{.scalars = scalars, .result = kT, .parameters = {kWord, kWord, kT}};
inline constexpr Overload kSpirvFloatDot{
    .scalars = kFloats, .lanes = kAnyLanes, .result = kT.scalar(), .parameters = {kT, kT}};
inline constexpr auto kSpirvDot = std::to_array<Overload>({
    {.scalars = kIntegers, .lanes = kVectors, .result = kSum, .parameters = {kT, kT}, .condition = hasWideResult},
    {.result = kSum, .parameters = {kWord, kWord, kFormat}, .optional = 1},
});
inline constexpr auto kSpirvDotAndSum = std::to_array<Overload>({
    {.scalars = kIntegers,
     .lanes = kVectors,
     .result = kSum,
     .parameters = {kT, kT, kSum},
     .condition = hasWideAccumulator},
    {.scalars = kIntegers, .result = kT, .parameters = {kWord, kWord, kT, kFormat}, .optional = 1},
});

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "dot", .overloads = kFloatDot, .generator = floatDot},
    {.name = "dot", .overloads = kBytes, .generator = dotBySigns, .feature = kVectorFeature},
    {.name = "dot_acc_sat", .overloads = kBytesAndSum, .generator = dotBySigns, .feature = kVectorFeature},
    {.name = "dot_4x8packed_uu_uint",
     .overloads = kPacked,
     .generator = with<integerDot, Unsigned>,
     .feature = kPackedFeature},
    {.name = "dot_4x8packed_ss_int",
     .overloads = kPacked,
     .generator = with<integerDot, Signed>,
     .feature = kPackedFeature},
    {.name = "dot_4x8packed_su_int",
     .overloads = kPacked,
     .generator = with<integerDot, FirstSigned>,
     .feature = kPackedFeature},
    {.name = "dot_4x8packed_us_int",
     .overloads = kPacked,
     .generator = with<integerDot, SecondSigned>,
     .feature = kPackedFeature},
    {.name = "dot_acc_sat_4x8packed_uu_uint",
     .overloads = kPackedAndSum<kUInt>,
     .generator = with<integerDot, Unsigned>,
     .feature = kPackedFeature},
    {.name = "dot_acc_sat_4x8packed_ss_int",
     .overloads = kPackedAndSum<kInt>,
     .generator = with<integerDot, Signed>,
     .feature = kPackedFeature},
    {.name = "dot_acc_sat_4x8packed_su_int",
     .overloads = kPackedAndSum<kInt>,
     .generator = with<integerDot, FirstSigned>,
     .feature = kPackedFeature},
    {.name = "dot_acc_sat_4x8packed_us_int",
     .overloads = kPackedAndSum<kInt>,
     .generator = with<integerDot, SecondSigned>,
     .feature = kPackedFeature},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_Dot", .overloads = kSpirvFloatDot, .generator = floatDot},
    {.name = "__spirv_UDot",
     .overloads = kSpirvDot,
     .generator = with<spirvDot, Unsigned, false>,
     .feature = kExtension},
    {.name = "__spirv_SDot", .overloads = kSpirvDot, .generator = with<spirvDot, Signed, false>, .feature = kExtension},
    {.name = "__spirv_SUDot",
     .overloads = kSpirvDot,
     .generator = with<spirvDot, FirstSigned, false>,
     .feature = kExtension},
    {.name = "__spirv_UDotAccSat",
     .overloads = kSpirvDotAndSum,
     .generator = with<spirvDot, Unsigned, true>,
     .feature = kExtension},
    {.name = "__spirv_SDotAccSat",
     .overloads = kSpirvDotAndSum,
     .generator = with<spirvDot, Signed, true>,
     .feature = kExtension},
    {.name = "__spirv_SUDotAccSat",
     .overloads = kSpirvDotAndSum,
     .generator = with<spirvDot, FirstSigned, true>,
     .feature = kExtension},
    {.name = "__spirv_UDotKHR",
     .overloads = kSpirvDot,
     .generator = with<spirvDot, Unsigned, false>,
     .feature = kExtension},
    {.name = "__spirv_SDotKHR",
     .overloads = kSpirvDot,
     .generator = with<spirvDot, Signed, false>,
     .feature = kExtension},
    {.name = "__spirv_SUDotKHR",
     .overloads = kSpirvDot,
     .generator = with<spirvDot, FirstSigned, false>,
     .feature = kExtension},
    {.name = "__spirv_UDotAccSatKHR",
     .overloads = kSpirvDotAndSum,
     .generator = with<spirvDot, Unsigned, true>,
     .feature = kExtension},
    {.name = "__spirv_SDotAccSatKHR",
     .overloads = kSpirvDotAndSum,
     .generator = with<spirvDot, Signed, true>,
     .feature = kExtension},
    {.name = "__spirv_SUDotAccSatKHR",
     .overloads = kSpirvDotAndSum,
     .generator = with<spirvDot, FirstSigned, true>,
     .feature = kExtension},
});

}  // namespace ocl2spv::builtins::dot
