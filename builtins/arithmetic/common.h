// OpenCL C 6.15.4, with the integer overloads of the same names.
#pragma once

#include <array>

#include "builtins/arithmetic/extended.h"
#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::common {

using enum OpenCLLIB::Entrypoints;

template <Scalars scalars>
inline constexpr auto kWithBound = std::to_array<Overload>({
    kBinary<scalars>,
    {.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.scalar()}},
});
template <Scalars scalars>
inline constexpr auto kWithBounds = std::to_array<Overload>({
    kTernary<scalars>,
    {.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.scalar(), kT.scalar()}},
});
inline constexpr auto kMix = std::to_array<Overload>({
    kTernary<kFloats>,
    {.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kT.scalar()}},
});
inline constexpr auto kStep = std::to_array<Overload>({
    kBinary<kFloats>,
    {.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT.scalar(), kT}},
});
inline constexpr auto kSmoothStep = std::to_array<Overload>({
    kTernary<kFloats>,
    {.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT.scalar(), kT.scalar(), kT}},
});

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "clamp", .overloads = kWithBounds<kFloats>, .generator = with<extended, FClamp>},
    {.name = "clamp", .overloads = kWithBounds<kSigned>, .generator = with<extended, SClamp>},
    {.name = "clamp", .overloads = kWithBounds<kUnsigned>, .generator = with<extended, UClamp>},
    {.name = "max", .overloads = kWithBound<kFloats>, .generator = with<extended, FMax_common>},
    {.name = "max", .overloads = kWithBound<kSigned>, .generator = with<extended, SMax>},
    {.name = "max", .overloads = kWithBound<kUnsigned>, .generator = with<extended, UMax>},
    {.name = "min", .overloads = kWithBound<kFloats>, .generator = with<extended, FMin_common>},
    {.name = "min", .overloads = kWithBound<kSigned>, .generator = with<extended, SMin>},
    {.name = "min", .overloads = kWithBound<kUnsigned>, .generator = with<extended, UMin>},
    {.name = "degrees", .overloads = kUnary<kFloats>, .generator = with<extended, Degrees>},
    {.name = "radians", .overloads = kUnary<kFloats>, .generator = with<extended, Radians>},
    {.name = "sign", .overloads = kUnary<kFloats>, .generator = with<extended, Sign>},
    {.name = "mix", .overloads = kMix, .generator = with<extended, Mix>},
    {.name = "step", .overloads = kStep, .generator = with<extended, Step>},
    {.name = "smoothstep", .overloads = kSmoothStep, .generator = with<extended, Smoothstep>},
});

}  // namespace ocl2spv::builtins::common
