// Core instructions that have a __spirv_ name and no OpenCL C function.
#pragma once

#include <spirv/unified1/OpenCL.std.h>

#include <array>

#include "builtins/arguments.h"
#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::instructions {

using enum spv::Op;

// These two return a struct of a low and a high word. Neither Intel's CPU runtime nor PoCL can build the instructions
// that do so, hence each word is computed by itself.
spirv::Value withCarry(Call& call, spv::Op opcode);
spirv::Value multiplyExtended(Call& call, OpenCLLIB::Entrypoints highHalf);
/// A selection, since Intel's GPU compiler of 2022 lacks OpLogicalNot.
spirv::Value logicalNot(Call& call);
/// The optional last arguments are the memory operands: a mask, and the alignment if the mask announces one.
spirv::Value load(Call& call);
spirv::Value store(Call& call);

inline constexpr Pattern kIndex = number(kIntegers);
inline constexpr Pattern kLiteral = number(kEnum | kIntegers);

inline constexpr Overload kShift{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.of(kIntegers)}};
inline constexpr Overload kScale{.scalars = kFloats, .lanes = kVectors, .result = kT, .parameters = {kT, kT.scalar()}};
inline constexpr Overload kExtractLane{
    .scalars = kNumbers, .lanes = kVectors, .result = kT.scalar(), .parameters = {kT, kIndex}};
inline constexpr Overload kInsertLane{
    .scalars = kNumbers, .lanes = kVectors, .result = kT, .parameters = {kT, kT.scalar(), kIndex}};
inline constexpr auto kToPair = std::to_array<Overload>({
    {.scalars = kIntegers, .lanes = kAnyLanes, .result = kAnything, .parameters = {kT, kT}},
    {.scalars = kIntegers, .lanes = kAnyLanes, .result = kThroughPointer, .parameters = {kT, kT}},
});
inline constexpr Overload kLoad{
    .result = kAnything, .parameters = {kAnything.pointer(kAnySpace), kLiteral, kLiteral}, .optional = 2};
inline constexpr Overload kStore{.parameters = {kAnything.pointer(kWritable), kAnything, kLiteral, kLiteral},
                                 .optional = 2};

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_SNegate", .overloads = kUnary<kIntegers>, .generator = with<instruction, OpSNegate>},
    {.name = "__spirv_Not", .overloads = kUnary<kIntegers>, .generator = with<instruction, OpNot>},
    {.name = "__spirv_BitCount", .overloads = kUnary<kIntegers>, .generator = with<instruction, OpBitCount>},
    {.name = "__spirv_IAdd", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpIAdd>},
    {.name = "__spirv_ISub", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpISub>},
    {.name = "__spirv_IMul", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpIMul>},
    {.name = "__spirv_UDiv", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpUDiv>},
    {.name = "__spirv_SDiv", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpSDiv>},
    {.name = "__spirv_UMod", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpUMod>},
    {.name = "__spirv_SRem", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpSRem>},
    {.name = "__spirv_SMod", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpSMod>},
    {.name = "__spirv_BitwiseAnd", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpBitwiseAnd>},
    {.name = "__spirv_BitwiseOr", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpBitwiseOr>},
    {.name = "__spirv_BitwiseXor", .overloads = kBinary<kIntegers>, .generator = with<instruction, OpBitwiseXor>},
    {.name = "__spirv_ShiftLeftLogical", .overloads = kShift, .generator = with<instruction, OpShiftLeftLogical>},
    {.name = "__spirv_ShiftRightLogical", .overloads = kShift, .generator = with<instruction, OpShiftRightLogical>},
    {.name = "__spirv_ShiftRightArithmetic",
     .overloads = kShift,
     .generator = with<instruction, OpShiftRightArithmetic>},
    {.name = "__spirv_FNegate", .overloads = kUnary<kFloats>, .generator = with<instruction, OpFNegate>},
    {.name = "__spirv_FAdd", .overloads = kBinary<kFloats>, .generator = with<instruction, OpFAdd>},
    {.name = "__spirv_FSub", .overloads = kBinary<kFloats>, .generator = with<instruction, OpFSub>},
    {.name = "__spirv_FMul", .overloads = kBinary<kFloats>, .generator = with<instruction, OpFMul>},
    {.name = "__spirv_FDiv", .overloads = kBinary<kFloats>, .generator = with<instruction, OpFDiv>},
    {.name = "__spirv_FRem", .overloads = kBinary<kFloats>, .generator = with<instruction, OpFRem>},
    {.name = "__spirv_FMod", .overloads = kBinary<kFloats>, .generator = with<instruction, OpFMod>},
    {.name = "__spirv_VectorTimesScalar", .overloads = kScale, .generator = with<instruction, OpVectorTimesScalar>},
    {.name = "__spirv_LogicalNot", .overloads = kUnary<kBool>, .generator = logicalNot},
    {.name = "__spirv_LogicalAnd", .overloads = kBinary<kBool>, .generator = with<instruction, OpLogicalAnd>},
    {.name = "__spirv_LogicalOr", .overloads = kBinary<kBool>, .generator = with<instruction, OpLogicalOr>},
    {.name = "__spirv_LogicalEqual", .overloads = kBinary<kBool>, .generator = with<instruction, OpLogicalEqual>},
    {.name = "__spirv_LogicalNotEqual", .overloads = kBinary<kBool>, .generator = with<instruction, OpLogicalNotEqual>},
    {.name = "__spirv_VectorExtractDynamic",
     .overloads = kExtractLane,
     .generator = with<instruction, OpVectorExtractDynamic>},
    {.name = "__spirv_VectorInsertDynamic",
     .overloads = kInsertLane,
     .generator = with<instruction, OpVectorInsertDynamic>},
    {.name = "__spirv_IAddCarry", .overloads = kToPair, .generator = with<withCarry, OpIAdd>},
    {.name = "__spirv_ISubBorrow", .overloads = kToPair, .generator = with<withCarry, OpISub>},
    {.name = "__spirv_UMulExtended", .overloads = kToPair, .generator = with<multiplyExtended, OpenCLLIB::UMul_hi>},
    {.name = "__spirv_SMulExtended", .overloads = kToPair, .generator = with<multiplyExtended, OpenCLLIB::SMul_hi>},
    {.name = "__spirv_Load", .overloads = kLoad, .generator = load},
    {.name = "__spirv_Store", .overloads = kStore, .generator = store},
});

}  // namespace ocl2spv::builtins::instructions
