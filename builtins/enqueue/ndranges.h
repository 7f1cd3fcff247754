// Making an ndrange_t. Sizes are numbers for one dimension, and pointers to arrays for more.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::ndranges {

using enum spv::Op;

/// Takes (global), (global, local) or (offset, global, local).
spirv::Value build(Call& call, unsigned dimensions);
/// Takes (global, local, offset).
spirv::Value buildSpelled(Call& call, unsigned dimensions);
bool takesArrays(const Declaration& declaration);
/// Loads a value that is aligned like a size_t.
spirv::Value loadSizes(spirv::Module& module, spirv::Value pointer);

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
    {"ndrange_1D", kBuild<kSizeT>, Custom{with<build, 1U>, {OpBuildNDRange}}},
    {"ndrange_2D", kBuild<kSizes>, Custom{with<build, 2U>, {OpBuildNDRange}}},
    {"ndrange_3D", kBuild<kSizes>, Custom{with<build, 3U>, {OpBuildNDRange}}},
    {"__spirv_BuildNDRange", kSpelledBuild<kSizeT>, Custom{with<buildSpelled, 1U>, {OpBuildNDRange}}},
    {"__spirv_BuildNDRange_1D", kSpelledBuild<kSizeT>, Custom{with<buildSpelled, 1U>, {OpBuildNDRange}}},
    {"__spirv_BuildNDRange_2D", kSpelledBuilds, Custom{with<buildSpelled, 2U>, {OpBuildNDRange}}},
    {"__spirv_BuildNDRange_3D", kSpelledBuilds, Custom{with<buildSpelled, 3U>, {OpBuildNDRange}}},
});

}  // namespace ocl2spv::builtins::ndranges
