// Dot products: OpenCL C 6.15.5 and cl_khr_integer_dot_product.
#pragma once

#include <array>

#include "builtins/math/geometric.h"
#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::dot {

using enum spv::Op;

inline constexpr bool kSwapped = true;

spirv::Value floatDot(Call& call);
/// The result is at least as wide as a lane, and an accumulator has its type.
bool hasWideResult(const Declaration& declaration);
bool hasWideAccumulator(const Declaration& declaration);

inline constexpr target::Feature kExtension = "cl_khr_integer_dot_product";
inline constexpr target::Feature kVectorFeature = "__opencl_c_integer_dot_product_input_4x8bit";
inline constexpr target::Feature kPackedFeature = "__opencl_c_integer_dot_product_input_4x8bit_packed";

inline constexpr Pattern kPackedBytes = number(kUInt);
inline constexpr Pattern kSum = number(kIntegers);
inline constexpr Pattern kFormat = number(kEnum);

inline constexpr Overload kFloatDot{
    .scalars = kFloats, .lanes = geometric::kPoints, .result = kT.scalar(), .parameters = {kT, kT}};
template <Scalars left, Scalars right>
inline constexpr Overload kBytes{.result = number(kUInt), .parameters = {number(left, 4), number(right, 4)}};
template <Scalars left, Scalars right, Scalars sum = kInt>
inline constexpr Overload kBytesAndSum{
    .scalars = sum, .result = kT, .parameters = {number(left, 4), number(right, 4), kT}};
inline constexpr Overload kPacked{.result = number(kUInt), .parameters = {kPackedBytes, kPackedBytes}};
template <Scalars scalars>
inline constexpr Overload kPackedAndSum{
    .scalars = scalars, .result = kT, .parameters = {kPackedBytes, kPackedBytes, kT}};
inline constexpr Overload kSpirvFloatDot{
    .scalars = kFloats, .lanes = kAnyLanes, .result = kT.scalar(), .parameters = {kT, kT}};
inline constexpr auto kSpirvDot = std::to_array<Overload>({
    {.scalars = kIntegers, .lanes = kVectors, .result = kSum, .parameters = {kT, kT}, .condition = hasWideResult},
    {.result = kSum, .parameters = {kPackedBytes, kPackedBytes, kFormat}, .optional = 1},
});
inline constexpr auto kSpirvDotAndSum = std::to_array<Overload>({
    {.scalars = kIntegers,
     .lanes = kVectors,
     .result = kSum,
     .parameters = {kT, kT, kSum},
     .condition = hasWideAccumulator},
    {.scalars = kIntegers, .result = kT, .parameters = {kPackedBytes, kPackedBytes, kT, kFormat}, .optional = 1},
});

inline constexpr auto kRows = std::to_array<Row>({
    {"dot", kFloatDot, Custom{floatDot, {OpDot}}},
    {"dot", kBytes<kUChar, kUChar>, Dot{OpUDot}, kVectorFeature},
    {"dot", kBytes<kChar, kChar>, Dot{OpSDot}, kVectorFeature},
    {"dot", kBytes<kChar, kUChar>, Dot{OpSUDot}, kVectorFeature},
    {"dot", kBytes<kUChar, kChar>, Dot{OpSUDot, kSwapped}, kVectorFeature},
    {"dot_acc_sat", kBytesAndSum<kUChar, kUChar, kUInt>, Dot{OpUDotAccSat}, kVectorFeature},
    {"dot_acc_sat", kBytesAndSum<kChar, kChar>, Dot{OpSDotAccSat}, kVectorFeature},
    {"dot_acc_sat", kBytesAndSum<kChar, kUChar>, Dot{OpSUDotAccSat}, kVectorFeature},
    {"dot_acc_sat", kBytesAndSum<kUChar, kChar>, Dot{OpSUDotAccSat, kSwapped}, kVectorFeature},
    {"dot_4x8packed_uu_uint", kPacked, Dot{OpUDot}, kPackedFeature},
    {"dot_4x8packed_ss_int", kPacked, Dot{OpSDot}, kPackedFeature},
    {"dot_4x8packed_su_int", kPacked, Dot{OpSUDot}, kPackedFeature},
    {"dot_4x8packed_us_int", kPacked, Dot{OpSUDot, kSwapped}, kPackedFeature},
    {"dot_acc_sat_4x8packed_uu_uint", kPackedAndSum<kUInt>, Dot{OpUDotAccSat}, kPackedFeature},
    {"dot_acc_sat_4x8packed_ss_int", kPackedAndSum<kInt>, Dot{OpSDotAccSat}, kPackedFeature},
    {"dot_acc_sat_4x8packed_su_int", kPackedAndSum<kInt>, Dot{OpSUDotAccSat}, kPackedFeature},
    {"dot_acc_sat_4x8packed_us_int", kPackedAndSum<kInt>, Dot{OpSUDotAccSat, kSwapped}, kPackedFeature},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_Dot", kSpirvFloatDot, Custom{floatDot, {OpDot}}},
    {"__spirv_UDot", kSpirvDot, Dot{OpUDot}, kExtension},
    {"__spirv_SDot", kSpirvDot, Dot{OpSDot}, kExtension},
    {"__spirv_SUDot", kSpirvDot, Dot{OpSUDot}, kExtension},
    {"__spirv_UDotAccSat", kSpirvDotAndSum, Dot{OpUDotAccSat}, kExtension},
    {"__spirv_SDotAccSat", kSpirvDotAndSum, Dot{OpSDotAccSat}, kExtension},
    {"__spirv_SUDotAccSat", kSpirvDotAndSum, Dot{OpSUDotAccSat}, kExtension},
    {"__spirv_UDotKHR", kSpirvDot, Dot{OpUDot}, kExtension},
    {"__spirv_SDotKHR", kSpirvDot, Dot{OpSDot}, kExtension},
    {"__spirv_SUDotKHR", kSpirvDot, Dot{OpSUDot}, kExtension},
    {"__spirv_UDotAccSatKHR", kSpirvDotAndSum, Dot{OpUDotAccSat}, kExtension},
    {"__spirv_SDotAccSatKHR", kSpirvDotAndSum, Dot{OpSDotAccSat}, kExtension},
    {"__spirv_SUDotAccSatKHR", kSpirvDotAndSum, Dot{OpSUDotAccSat}, kExtension},
});

}  // namespace ocl2spv::builtins::dot
