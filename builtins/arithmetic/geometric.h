// OpenCL C 6.15.5. Its dot stands with the integer dot products.
#pragma once

#include <array>

#include "builtins/arithmetic/extended.h"
#include "builtins/row.h"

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
    {.name = "cross", .overloads = kCross, .generator = with<extended, Cross>},
    {.name = "distance", .overloads = kDistance, .generator = with<extended, Distance>},
    {.name = "length", .overloads = kLength, .generator = with<extended, Length>},
    {.name = "normalize", .overloads = kNormalize, .generator = with<extended, Normalize>},
    {.name = "fast_distance", .overloads = kDistance, .generator = with<extended, Fast_distance>},
    {.name = "fast_length", .overloads = kLength, .generator = with<extended, Fast_length>},
    {.name = "fast_normalize", .overloads = kNormalize, .generator = with<extended, Fast_normalize>},
});

}  // namespace ocl2spv::builtins::geometric
