// Making an ndrange_t. Sizes are numbers for one dimension, and pointers to arrays for more.
#pragma once

#include <array>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::ndranges {

using objects::kSizeT;

/// Takes (global), (global, local) or (offset, global, local).
spirv::Value build(Call& call, unsigned dimensions);
/// Takes (global, local, offset).
spirv::Value buildSpelled(Call& call, unsigned dimensions);
bool takesArrays(const Declaration& declaration);

template <Pattern sizes>
inline constexpr Overload kBuild{.result = kThroughPointer, .parameters = {sizes, sizes, sizes}, .optional = 2};
template <Pattern sizes>
inline constexpr Overload kSpelledBuild{.result = kThroughPointer, .parameters = {sizes, sizes, sizes}};
inline constexpr Pattern kSizes = kSizeT.pointer(kAnySpace);
/// IR that was read back from SPIR-V passes the arrays themselves.
inline constexpr std::array kSpelledBuilds{
    kSpelledBuild<kSizes>,
    Overload{.result = kThroughPointer, .parameters = {kAnything, kAnything, kAnything}, .condition = takesArrays}};

inline constexpr auto kRows = std::to_array<Row>({
    {"ndrange_1D", kBuild<kSizeT>, with<build, 1U>},
    {"ndrange_2D", kBuild<kSizes>, with<build, 2U>},
    {"ndrange_3D", kBuild<kSizes>, with<build, 3U>},
    {"__spirv_BuildNDRange", kSpelledBuild<kSizeT>, with<buildSpelled, 1U>},
    {"__spirv_BuildNDRange_1D", kSpelledBuild<kSizeT>, with<buildSpelled, 1U>},
    {"__spirv_BuildNDRange_2D", kSpelledBuilds, with<buildSpelled, 2U>},
    {"__spirv_BuildNDRange_3D", kSpelledBuilds, with<buildSpelled, 3U>},
});

}  // namespace ocl2spv::builtins::ndranges
