#pragma once

#include <array>

#include "builtins/row.h"

namespace ocl2spv::builtins::printing {

spirv::Value print(Call& call);

inline constexpr Overload kPrintf{
    .result = number(kInt), .parameters = {kAnything.pointer(kAnySpace)}, .takesMore = true};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "printf", .overloads = kPrintf, .generator = print, .hasCLinkage = true},
    {.name = "__spirv_ocl_printf", .overloads = kPrintf, .generator = print},
});

}  // namespace ocl2spv::builtins::printing
