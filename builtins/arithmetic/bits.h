// cl_khr_extended_bit_ops.
#pragma once

#include <array>
#include <string_view>

#include "builtins/arguments.h"
#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::bits {

using enum spv::Op;

inline constexpr std::string_view kFeature = "cl_khr_extended_bit_ops";
inline constexpr Pattern kCount = number(kUInt);
inline constexpr Overload kInsert{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kCount, kCount}};
inline constexpr Overload kExtract{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kCount, kCount}};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "bitfield_insert",
     .overloads = kInsert,
     .generator = with<instruction, OpBitFieldInsert>,
     .feature = kFeature},
    {.name = "bitfield_extract_signed",
     .overloads = kExtract,
     .generator = with<instruction, OpBitFieldSExtract>,
     .feature = kFeature},
    {.name = "bitfield_extract_unsigned",
     .overloads = kExtract,
     .generator = with<instruction, OpBitFieldUExtract>,
     .feature = kFeature},
    {.name = "bit_reverse",
     .overloads = kUnary<kIntegers>,
     .generator = with<instruction, OpBitReverse>,
     .feature = kFeature},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_BitFieldInsert",
     .overloads = kInsert,
     .generator = with<instruction, OpBitFieldInsert>,
     .feature = kFeature},
    {.name = "__spirv_BitFieldSExtract",
     .overloads = kExtract,
     .generator = with<instruction, OpBitFieldSExtract>,
     .feature = kFeature},
    {.name = "__spirv_BitFieldUExtract",
     .overloads = kExtract,
     .generator = with<instruction, OpBitFieldUExtract>,
     .feature = kFeature},
    {.name = "__spirv_BitReverse",
     .overloads = kUnary<kIntegers>,
     .generator = with<instruction, OpBitReverse>,
     .feature = kFeature},
});

}  // namespace ocl2spv::builtins::bits
