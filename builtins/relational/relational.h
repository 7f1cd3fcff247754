// OpenCL C 6.15.6, and the SPIR-V instructions that make or use booleans.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::relational {

using enum spv::Op;
using enum LaneTest::Input;

spirv::Value choose(Call& call);
bool choosesBetweenPointers(const Declaration& declaration);

/// Compilers without vectors of bool use integers in their place.
inline constexpr Pattern kTruth = kT.of(kBool | kIntegers);

inline constexpr auto kComparison = std::to_array<Overload>({
    {.scalars = kFloats, .result = number(kInt), .parameters = {kT, kT}},
    {.scalars = kFloats, .lanes = kVectors, .result = kT.asSigned(), .parameters = {kT, kT}},
});
inline constexpr auto kClass = std::to_array<Overload>({
    {.scalars = kFloats, .result = number(kInt), .parameters = {kT}},
    {.scalars = kFloats, .lanes = kVectors, .result = kT.asSigned(), .parameters = {kT}},
});
inline constexpr Overload kTopBits{.scalars = kSigned, .lanes = kAnyLanes, .result = number(kInt), .parameters = {kT}};
template <Scalars scalars>
inline constexpr Overload kSpirvComparison{
    .scalars = scalars, .lanes = kAnyLanes, .result = kTruth, .parameters = {kT, kT}};
inline constexpr Overload kSpirvClass{.scalars = kFloats, .lanes = kAnyLanes, .result = kTruth, .parameters = {kT}};
inline constexpr Overload kSpirvLanes{
    .scalars = kBool | kIntegers, .lanes = kAnyLanes, .result = kTruth.scalar(), .parameters = {kT}};
inline constexpr auto kSpirvSelect = std::to_array<Overload>({
    {.scalars = kNumbers | kBool, .lanes = kAnyLanes, .result = kT, .parameters = {kTruth, kT, kT}},
    {.scalars = kNumbers | kBool, .lanes = kAnyLanes, .result = kT, .parameters = {kTruth.scalar(), kT, kT}},
    {.result = kAnything, .parameters = {kTruth, kAnything, kAnything}, .condition = choosesBetweenPointers},
});

inline constexpr auto kRows = std::to_array<Row>({
    {"isequal", kComparison, LaneTest{OpFOrdEqual}},
    {"isnotequal", kComparison, LaneTest{OpFUnordNotEqual}},
    {"isgreater", kComparison, LaneTest{OpFOrdGreaterThan}},
    {"isgreaterequal", kComparison, LaneTest{OpFOrdGreaterThanEqual}},
    {"isless", kComparison, LaneTest{OpFOrdLessThan}},
    {"islessequal", kComparison, LaneTest{OpFOrdLessThanEqual}},
    {"islessgreater", kComparison, LaneTest{OpFOrdNotEqual}},
    {"isordered", kComparison, LaneTest{OpOrdered}},
    {"isunordered", kComparison, LaneTest{OpUnordered}},
    {"isfinite", kClass, LaneTest{OpIsFinite}},
    {"isinf", kClass, LaneTest{OpIsInf}},
    {"isnan", kClass, LaneTest{OpIsNan}},
    {"isnormal", kClass, LaneTest{OpIsNormal}},
    {"signbit", kClass, LaneTest{OpSignBitSet}},
    {"any", kTopBits, LaneTest{OpAny, TopBits}},
    {"all", kTopBits, LaneTest{OpAll, TopBits}},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_FOrdEqual", kSpirvComparison<kFloats>, LaneTest{OpFOrdEqual}},
    {"__spirv_FUnordEqual", kSpirvComparison<kFloats>, LaneTest{OpFUnordEqual}},
    {"__spirv_FOrdNotEqual", kSpirvComparison<kFloats>, LaneTest{OpFOrdNotEqual}},
    {"__spirv_FUnordNotEqual", kSpirvComparison<kFloats>, LaneTest{OpFUnordNotEqual}},
    {"__spirv_FOrdLessThan", kSpirvComparison<kFloats>, LaneTest{OpFOrdLessThan}},
    {"__spirv_FUnordLessThan", kSpirvComparison<kFloats>, LaneTest{OpFUnordLessThan}},
    {"__spirv_FOrdGreaterThan", kSpirvComparison<kFloats>, LaneTest{OpFOrdGreaterThan}},
    {"__spirv_FUnordGreaterThan", kSpirvComparison<kFloats>, LaneTest{OpFUnordGreaterThan}},
    {"__spirv_FOrdLessThanEqual", kSpirvComparison<kFloats>, LaneTest{OpFOrdLessThanEqual}},
    {"__spirv_FUnordLessThanEqual", kSpirvComparison<kFloats>, LaneTest{OpFUnordLessThanEqual}},
    {"__spirv_FOrdGreaterThanEqual", kSpirvComparison<kFloats>, LaneTest{OpFOrdGreaterThanEqual}},
    {"__spirv_FUnordGreaterThanEqual", kSpirvComparison<kFloats>, LaneTest{OpFUnordGreaterThanEqual}},
    {"__spirv_Ordered", kSpirvComparison<kFloats>, LaneTest{OpOrdered}},
    {"__spirv_Unordered", kSpirvComparison<kFloats>, LaneTest{OpUnordered}},
    {"__spirv_LessOrGreater", kSpirvComparison<kFloats>, LaneTest{OpFOrdNotEqual}},
    {"__spirv_IEqual", kSpirvComparison<kIntegers>, LaneTest{OpIEqual}},
    {"__spirv_INotEqual", kSpirvComparison<kIntegers>, LaneTest{OpINotEqual}},
    {"__spirv_SLessThan", kSpirvComparison<kIntegers>, LaneTest{OpSLessThan}},
    {"__spirv_ULessThan", kSpirvComparison<kIntegers>, LaneTest{OpULessThan}},
    {"__spirv_SGreaterThan", kSpirvComparison<kIntegers>, LaneTest{OpSGreaterThan}},
    {"__spirv_UGreaterThan", kSpirvComparison<kIntegers>, LaneTest{OpUGreaterThan}},
    {"__spirv_SLessThanEqual", kSpirvComparison<kIntegers>, LaneTest{OpSLessThanEqual}},
    {"__spirv_ULessThanEqual", kSpirvComparison<kIntegers>, LaneTest{OpULessThanEqual}},
    {"__spirv_SGreaterThanEqual", kSpirvComparison<kIntegers>, LaneTest{OpSGreaterThanEqual}},
    {"__spirv_UGreaterThanEqual", kSpirvComparison<kIntegers>, LaneTest{OpUGreaterThanEqual}},
    {"__spirv_IsFinite", kSpirvClass, LaneTest{OpIsFinite}},
    {"__spirv_IsInf", kSpirvClass, LaneTest{OpIsInf}},
    {"__spirv_IsNan", kSpirvClass, LaneTest{OpIsNan}},
    {"__spirv_IsNormal", kSpirvClass, LaneTest{OpIsNormal}},
    {"__spirv_SignBitSet", kSpirvClass, LaneTest{OpSignBitSet}},
    {"__spirv_Any", kSpirvLanes, LaneTest{OpAny, NotZero}},
    {"__spirv_All", kSpirvLanes, LaneTest{OpAll, NotZero}},
    {"__spirv_Select", kSpirvSelect, Custom{choose, {OpSelect}}},
});

}  // namespace ocl2spv::builtins::relational
