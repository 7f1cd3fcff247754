// Clang turns a sampler's CLK_* bits into a sampler with this call.
#pragma once

#include <array>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::samplers {

spirv::Value fromBits(Call& call);

inline constexpr Overload kFromBits{.result = object(spv::Op::OpTypeSampler), .parameters = {objects::kWord}};

inline constexpr auto kRows = std::to_array<Row>({{"__translate_sampler_initializer", kFromBits, fromBits}});

}  // namespace ocl2spv::builtins::samplers
