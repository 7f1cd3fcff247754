// OpenCL C 6.15.5. Its dot stands with the integer dot products.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::geometric {

using enum OpenCLLIB::Entrypoints;

inline constexpr Lanes kPoints = kScalar | Lanes::of(2) | Lanes::of(3) | Lanes::of(4);
inline constexpr Overload kCross{
    .scalars = kFloats, .lanes = Lanes::of(3) | Lanes::of(4), .result = kT, .parameters = {kT, kT}};
inline constexpr Overload kDistance{
    .scalars = kFloats, .lanes = kPoints, .result = kT.scalar(), .parameters = {kT, kT}};
inline constexpr Overload kLength{.scalars = kFloats, .lanes = kPoints, .result = kT.scalar(), .parameters = {kT}};
inline constexpr Overload kNormalize{.scalars = kFloats, .lanes = kPoints, .result = kT, .parameters = {kT}};

inline constexpr auto kRows = std::to_array<Row>({
    {"cross", kCross, Extended{Cross}},
    {"distance", kDistance, Extended{Distance}},
    {"length", kLength, Extended{Length}},
    {"normalize", kNormalize, Extended{Normalize}},
    {"fast_distance", kDistance, Extended{Fast_distance}},
    {"fast_length", kLength, Extended{Fast_length}},
    {"fast_normalize", kNormalize, Extended{Fast_normalize}},
});

}  // namespace ocl2spv::builtins::geometric
