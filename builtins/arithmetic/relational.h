// OpenCL C 6.15.6, and the SPIR-V instructions that make or use booleans.
#pragma once

#include <array>

#include "builtins/row.h"

namespace ocl2spv::builtins::relational {

using enum spv::Op;

/// A test of each lane. An integer result is 1 for true in a scalar, and -1 in a vector.
spirv::Value test(Call& call, spv::Op opcode);
/// OpAny or OpAll over the lanes' top bits.
spirv::Value testTopBits(Call& call, spv::Op opcode);
/// The same over lanes that are booleans, or true if not zero.
spirv::Value testLanes(Call& call, spv::Op opcode);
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
    {.name = "isequal", .overloads = kComparison, .generator = with<test, OpFOrdEqual>},
    {.name = "isnotequal", .overloads = kComparison, .generator = with<test, OpFUnordNotEqual>},
    {.name = "isgreater", .overloads = kComparison, .generator = with<test, OpFOrdGreaterThan>},
    {.name = "isgreaterequal", .overloads = kComparison, .generator = with<test, OpFOrdGreaterThanEqual>},
    {.name = "isless", .overloads = kComparison, .generator = with<test, OpFOrdLessThan>},
    {.name = "islessequal", .overloads = kComparison, .generator = with<test, OpFOrdLessThanEqual>},
    {.name = "islessgreater", .overloads = kComparison, .generator = with<test, OpFOrdNotEqual>},
    {.name = "isordered", .overloads = kComparison, .generator = with<test, OpOrdered>},
    {.name = "isunordered", .overloads = kComparison, .generator = with<test, OpUnordered>},
    {.name = "isfinite", .overloads = kClass, .generator = with<test, OpIsFinite>},
    {.name = "isinf", .overloads = kClass, .generator = with<test, OpIsInf>},
    {.name = "isnan", .overloads = kClass, .generator = with<test, OpIsNan>},
    {.name = "isnormal", .overloads = kClass, .generator = with<test, OpIsNormal>},
    {.name = "signbit", .overloads = kClass, .generator = with<test, OpSignBitSet>},
    {.name = "any", .overloads = kTopBits, .generator = with<testTopBits, OpAny>},
    {.name = "all", .overloads = kTopBits, .generator = with<testTopBits, OpAll>},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_FOrdEqual", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpFOrdEqual>},
    {.name = "__spirv_FUnordEqual", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpFUnordEqual>},
    {.name = "__spirv_FOrdNotEqual", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpFOrdNotEqual>},
    {.name = "__spirv_FUnordNotEqual",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFUnordNotEqual>},
    {.name = "__spirv_FOrdLessThan", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpFOrdLessThan>},
    {.name = "__spirv_FUnordLessThan",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFUnordLessThan>},
    {.name = "__spirv_FOrdGreaterThan",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFOrdGreaterThan>},
    {.name = "__spirv_FUnordGreaterThan",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFUnordGreaterThan>},
    {.name = "__spirv_FOrdLessThanEqual",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFOrdLessThanEqual>},
    {.name = "__spirv_FUnordLessThanEqual",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFUnordLessThanEqual>},
    {.name = "__spirv_FOrdGreaterThanEqual",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFOrdGreaterThanEqual>},
    {.name = "__spirv_FUnordGreaterThanEqual",
     .overloads = kSpirvComparison<kFloats>,
     .generator = with<test, OpFUnordGreaterThanEqual>},
    {.name = "__spirv_Ordered", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpOrdered>},
    {.name = "__spirv_Unordered", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpUnordered>},
    {.name = "__spirv_LessOrGreater", .overloads = kSpirvComparison<kFloats>, .generator = with<test, OpFOrdNotEqual>},
    {.name = "__spirv_IEqual", .overloads = kSpirvComparison<kIntegers>, .generator = with<test, OpIEqual>},
    {.name = "__spirv_INotEqual", .overloads = kSpirvComparison<kIntegers>, .generator = with<test, OpINotEqual>},
    {.name = "__spirv_SLessThan", .overloads = kSpirvComparison<kIntegers>, .generator = with<test, OpSLessThan>},
    {.name = "__spirv_ULessThan", .overloads = kSpirvComparison<kIntegers>, .generator = with<test, OpULessThan>},
    {.name = "__spirv_SGreaterThan", .overloads = kSpirvComparison<kIntegers>, .generator = with<test, OpSGreaterThan>},
    {.name = "__spirv_UGreaterThan", .overloads = kSpirvComparison<kIntegers>, .generator = with<test, OpUGreaterThan>},
    {.name = "__spirv_SLessThanEqual",
     .overloads = kSpirvComparison<kIntegers>,
     .generator = with<test, OpSLessThanEqual>},
    {.name = "__spirv_ULessThanEqual",
     .overloads = kSpirvComparison<kIntegers>,
     .generator = with<test, OpULessThanEqual>},
    {.name = "__spirv_SGreaterThanEqual",
     .overloads = kSpirvComparison<kIntegers>,
     .generator = with<test, OpSGreaterThanEqual>},
    {.name = "__spirv_UGreaterThanEqual",
     .overloads = kSpirvComparison<kIntegers>,
     .generator = with<test, OpUGreaterThanEqual>},
    {.name = "__spirv_IsFinite", .overloads = kSpirvClass, .generator = with<test, OpIsFinite>},
    {.name = "__spirv_IsInf", .overloads = kSpirvClass, .generator = with<test, OpIsInf>},
    {.name = "__spirv_IsNan", .overloads = kSpirvClass, .generator = with<test, OpIsNan>},
    {.name = "__spirv_IsNormal", .overloads = kSpirvClass, .generator = with<test, OpIsNormal>},
    {.name = "__spirv_SignBitSet", .overloads = kSpirvClass, .generator = with<test, OpSignBitSet>},
    {.name = "__spirv_Any", .overloads = kSpirvLanes, .generator = with<testLanes, OpAny>},
    {.name = "__spirv_All", .overloads = kSpirvLanes, .generator = with<testLanes, OpAll>},
    {.name = "__spirv_Select", .overloads = kSpirvSelect, .generator = choose},
});

}  // namespace ocl2spv::builtins::relational
