// Clang turns a sampler's CLK_* bits into a sampler with this call.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::samplers {

spirv::Value fromBits(Call& call);

inline constexpr Overload kFromBits{.result = object(spv::Op::OpTypeSampler), .parameters = {kWord}};

inline constexpr auto kRows = std::to_array<Row>({
    {"__translate_sampler_initializer", kFromBits, Custom{fromBits, {spv::Op::OpConstantSampler}}},
});

}  // namespace ocl2spv::builtins::samplers
