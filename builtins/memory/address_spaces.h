// What a generic pointer points into.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::address_spaces {

using enum spv::Op;

/// To the result's space, or null if the pointer is into another. A second argument must name that space.
spirv::Value checkedCast(Call& call);
/// The same for a pointer that is known to be into that space.
spirv::Value uncheckedCast(Call& call);
spirv::Value fenceFlags(Call& call);

template <Spaces into>
inline constexpr Overload kCast{.result = kAnything.pointer(into), .parameters = {kGenericPointer}};
template <Spaces into>
inline constexpr Overload kSpelledCast{
    .result = kAnything.pointer(into), .parameters = {kGenericPointer, kWord}, .optional = 1};
inline constexpr Spaces kSpecific = kGlobal | kLocal | kPrivate;
inline constexpr Overload kQuery{.result = kWord, .parameters = {kGenericPointer}};

inline constexpr auto kRows = std::to_array<Row>({
    {"__to_global", kCast<kGlobal>, Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"__to_local", kCast<kLocal>, Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"__to_private", kCast<kPrivate>, Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"get_fence", kQuery, Custom{fenceFlags, {OpGenericPtrMemSemantics}}},
    {"__spirv_GenericCastToPtrExplicit", kSpelledCast<kSpecific>, Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"__spirv_GenericCastToPtrExplicit_ToGlobal", kSpelledCast<kGlobal>,
     Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"__spirv_GenericCastToPtrExplicit_ToLocal", kSpelledCast<kLocal>,
     Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"__spirv_GenericCastToPtrExplicit_ToPrivate", kSpelledCast<kPrivate>,
     Custom{checkedCast, {OpGenericCastToPtrExplicit}}},
    {"__spirv_GenericCastToPtr_ToGlobal", kSpelledCast<kGlobal>, Custom{uncheckedCast, {OpGenericCastToPtr}}},
    {"__spirv_GenericCastToPtr_ToLocal", kSpelledCast<kLocal>, Custom{uncheckedCast, {OpGenericCastToPtr}}},
    {"__spirv_GenericCastToPtr_ToPrivate", kSpelledCast<kPrivate>, Custom{uncheckedCast, {OpGenericCastToPtr}}},
    {"__spirv_GenericPtrMemSemantics", kQuery, Instruction{spv::Op::OpGenericPtrMemSemantics}},
});

}  // namespace ocl2spv::builtins::address_spaces
