// OpenCL C 6.15.4, with the integer overloads of the same names.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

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
    {"clamp", kWithBounds<kFloats>, Extended{FClamp}},
    {"clamp", kWithBounds<kSigned>, Extended{SClamp}},
    {"clamp", kWithBounds<kUnsigned>, Extended{UClamp}},
    {"max", kWithBound<kFloats>, Extended{FMax_common}},
    {"max", kWithBound<kSigned>, Extended{SMax}},
    {"max", kWithBound<kUnsigned>, Extended{UMax}},
    {"min", kWithBound<kFloats>, Extended{FMin_common}},
    {"min", kWithBound<kSigned>, Extended{SMin}},
    {"min", kWithBound<kUnsigned>, Extended{UMin}},
    {"degrees", kUnary<kFloats>, Extended{Degrees}},
    {"radians", kUnary<kFloats>, Extended{Radians}},
    {"sign", kUnary<kFloats>, Extended{Sign}},
    {"mix", kMix, Extended{Mix}},
    {"step", kStep, Extended{Step}},
    {"smoothstep", kSmoothStep, Extended{Smoothstep}},
});

}  // namespace ocl2spv::builtins::common
