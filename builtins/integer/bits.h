// cl_khr_extended_bit_ops.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::bits {

using enum spv::Op;

inline constexpr target::Feature kFeature = "cl_khr_extended_bit_ops";
inline constexpr Pattern kCount = number(kUInt);
inline constexpr Overload kInsert{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kCount, kCount}};
inline constexpr Overload kExtract{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kCount, kCount}};

inline constexpr auto kRows = std::to_array<Row>({
    {"bitfield_insert", kInsert, Instruction{OpBitFieldInsert}, kFeature},
    {"bitfield_extract_signed", kExtract, Instruction{OpBitFieldSExtract}, kFeature},
    {"bitfield_extract_unsigned", kExtract, Instruction{OpBitFieldUExtract}, kFeature},
    {"bit_reverse", kUnary<kIntegers>, Instruction{OpBitReverse}, kFeature},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_BitFieldInsert", kInsert, Instruction{OpBitFieldInsert}, kFeature},
    {"__spirv_BitFieldSExtract", kExtract, Instruction{OpBitFieldSExtract}, kFeature},
    {"__spirv_BitFieldUExtract", kExtract, Instruction{OpBitFieldUExtract}, kFeature},
    {"__spirv_BitReverse", kUnary<kIntegers>, Instruction{OpBitReverse}, kFeature},
});

}  // namespace ocl2spv::builtins::bits
