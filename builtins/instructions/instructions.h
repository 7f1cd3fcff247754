// Core instructions that have a __spirv_ name and no OpenCL C function.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::instructions {

using enum spv::Op;

// These two return a struct of a low and a high word.
spirv::Value withCarry(Call& call, spv::Op opcode);
spirv::Value multiplyExtended(Call& call, OpenCLLIB::Entrypoints highHalf);
spirv::Value logicalNot(Call& call);
/// The optional last arguments are the memory operands: a mask, and the alignment if the mask announces one.
spirv::Value load(Call& call);
spirv::Value store(Call& call);
/// (pointer, predicate, default) and (pointer, value, predicate), as branches. Memory operands may follow.
spirv::Value loadIf(Call& call);
spirv::Value storeIf(Call& call);
/// 1 / (1 + exp(-x))
spirv::Value sigmoid(Call& call);
/// The last argument is a truth table over the bits of the other three. A formula, unless the target grants better.
spirv::Value bitwiseFunction(Call& call);
/// Only a target that grants the instruction gets here. For others the call has become a trap.
spirv::Value abort(Call& call);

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

inline constexpr Overload kTruthTable{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kT, kWord}};
inline constexpr Overload kLoadIf{.scalars = kNumbers,
                                  .lanes = kAnyLanes,
                                  .result = kT,
                                  .parameters = {kAnything.pointer(kAnySpace), number(kBool), kT, kLiteral, kLiteral},
                                  .optional = 2};
inline constexpr Overload kStoreIf{.scalars = kNumbers,
                                   .lanes = kAnyLanes,
                                   .parameters = {kAnything.pointer(kWritable), kT, number(kBool), kLiteral, kLiteral},
                                   .optional = 2};
inline constexpr Overload kMessage{.parameters = {kAnything}};

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_SNegate", kUnary<kIntegers>, Instruction{OpSNegate}},
    {"__spirv_Not", kUnary<kIntegers>, Instruction{OpNot}},
    {"__spirv_BitCount", kUnary<kIntegers>, Instruction{OpBitCount}},
    {"__spirv_IAdd", kBinary<kIntegers>, Instruction{OpIAdd}},
    {"__spirv_ISub", kBinary<kIntegers>, Instruction{OpISub}},
    {"__spirv_IMul", kBinary<kIntegers>, Instruction{OpIMul}},
    {"__spirv_UDiv", kBinary<kIntegers>, Instruction{OpUDiv}},
    {"__spirv_SDiv", kBinary<kIntegers>, Instruction{OpSDiv}},
    {"__spirv_UMod", kBinary<kIntegers>, Instruction{OpUMod}},
    {"__spirv_SRem", kBinary<kIntegers>, Instruction{OpSRem}},
    {"__spirv_SMod", kBinary<kIntegers>, Instruction{OpSMod}},
    {"__spirv_BitwiseAnd", kBinary<kIntegers>, Instruction{OpBitwiseAnd}},
    {"__spirv_BitwiseOr", kBinary<kIntegers>, Instruction{OpBitwiseOr}},
    {"__spirv_BitwiseXor", kBinary<kIntegers>, Instruction{OpBitwiseXor}},
    {"__spirv_BitwiseFunctionINTEL", kTruthTable, Custom{bitwiseFunction, {newer::OpBitwiseFunctionINTEL}}},
    {"__spirv_ShiftLeftLogical", kShift, Instruction{OpShiftLeftLogical}},
    {"__spirv_ShiftRightLogical", kShift, Instruction{OpShiftRightLogical}},
    {"__spirv_ShiftRightArithmetic", kShift, Instruction{OpShiftRightArithmetic}},
    {"__spirv_FNegate", kUnary<kFloats>, Instruction{OpFNegate}},
    {"__spirv_FAdd", kBinary<kFloats>, Instruction{OpFAdd}},
    {"__spirv_FSub", kBinary<kFloats>, Instruction{OpFSub}},
    {"__spirv_FMul", kBinary<kFloats>, Instruction{OpFMul}},
    {"__spirv_FDiv", kBinary<kFloats>, Instruction{OpFDiv}},
    {"__spirv_FRem", kBinary<kFloats>, Instruction{OpFRem}},
    {"__spirv_FMod", kBinary<kFloats>, Instruction{OpFMod}},
    {"__spirv_FSigmoidINTEL", kUnary<kFloats>, Custom{sigmoid}},
    {"__spirv_VectorTimesScalar", kScale, Instruction{OpVectorTimesScalar}},
    {"__spirv_LogicalNot", kUnary<kBool>, Custom{logicalNot, {OpSelect}}},
    {"__spirv_LogicalAnd", kBinary<kBool>, Instruction{OpLogicalAnd}},
    {"__spirv_LogicalOr", kBinary<kBool>, Instruction{OpLogicalOr}},
    {"__spirv_LogicalEqual", kBinary<kBool>, Instruction{OpLogicalEqual}},
    {"__spirv_LogicalNotEqual", kBinary<kBool>, Instruction{OpLogicalNotEqual}},
    {"__spirv_VectorExtractDynamic", kExtractLane, Instruction{OpVectorExtractDynamic}},
    {"__spirv_VectorInsertDynamic", kInsertLane, Instruction{OpVectorInsertDynamic}},
    {"__spirv_IAddCarry", kToPair, Custom{with<withCarry, OpIAdd>}},
    {"__spirv_ISubBorrow", kToPair, Custom{with<withCarry, OpISub>}},
    {"__spirv_UMulExtended", kToPair, Custom{with<multiplyExtended, OpenCLLIB::UMul_hi>}},
    {"__spirv_SMulExtended", kToPair, Custom{with<multiplyExtended, OpenCLLIB::SMul_hi>}},
    {"__spirv_Load", kLoad, Custom{load, {OpLoad}}},
    {"__spirv_Store", kStore, Custom{store, {OpStore}}},
    {"__spirv_PredicatedLoadINTEL", kLoadIf, Custom{loadIf, {OpLoad}}},
    {"__spirv_PredicatedStoreINTEL", kStoreIf, Custom{storeIf, {OpStore}}},
    {"__spirv_AbortKHR", kMessage, Custom{abort, {newer::OpAbortKHR}}},
});

}  // namespace ocl2spv::builtins::instructions
