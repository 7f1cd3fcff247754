#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::printing {

spirv::Value print(Call& call);

inline constexpr Overload kPrintf{
    .result = number(kInt), .parameters = {kAnything.pointer(kAnySpace)}, .takesMore = true};

inline constexpr auto kRows = std::to_array<Row>({
    {"printf", kPrintf, Custom{print, {spv::Op::OpExtInst}}, {}, /*hasCLinkage=*/true},
    {"__spirv_ocl_printf", kPrintf, Custom{print, {spv::Op::OpExtInst}}},
});

}  // namespace ocl2spv::builtins::printing
