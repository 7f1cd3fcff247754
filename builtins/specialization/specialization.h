// Specialisation constants, whose values the host may replace before it builds the program.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::specialization {

/// Its generator remembers the constants that it has declared.
Builtin scalarConstants();
spirv::Value compose(Call& call);

inline constexpr auto kComposite = std::to_array<Overload>({
    {.result = kAnything, .takesMore = true},
    {.result = kThroughPointer, .takesMore = true},
});

/// A bool is a byte to the host, and SYCL's tools give its default or its value as one.
inline constexpr Pattern kFlag = number(kBool | kChar);
inline constexpr auto kScalarConstant = std::to_array<Overload>({
    {.scalars = kNumbers, .result = kT, .parameters = {number(kUInt), kT}},
    {.result = kFlag, .parameters = {number(kUInt), kFlag}},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_SpecConstantComposite", kComposite, Custom{compose, {spv::Op::OpSpecConstantComposite}}},
    {"__spirv_SpecConstant", kScalarConstant,
     Custom{.opcodes = {spv::Op::OpSpecConstant}, .makeGenerator = scalarConstants}},
});

}  // namespace ocl2spv::builtins::specialization
