// What a generic pointer points into.
#pragma once

#include <array>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::address_spaces {

using objects::kGenericPointer;
using objects::kWord;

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
    {"__to_global", kCast<kGlobal>, checkedCast},
    {"__to_local", kCast<kLocal>, checkedCast},
    {"__to_private", kCast<kPrivate>, checkedCast},
    {"get_fence", kQuery, fenceFlags},
    {"__spirv_GenericCastToPtrExplicit", kSpelledCast<kSpecific>, checkedCast},
    {"__spirv_GenericCastToPtrExplicit_ToGlobal", kSpelledCast<kGlobal>, checkedCast},
    {"__spirv_GenericCastToPtrExplicit_ToLocal", kSpelledCast<kLocal>, checkedCast},
    {"__spirv_GenericCastToPtrExplicit_ToPrivate", kSpelledCast<kPrivate>, checkedCast},
    {"__spirv_GenericCastToPtr_ToGlobal", kSpelledCast<kGlobal>, uncheckedCast},
    {"__spirv_GenericCastToPtr_ToLocal", kSpelledCast<kLocal>, uncheckedCast},
    {"__spirv_GenericCastToPtr_ToPrivate", kSpelledCast<kPrivate>, uncheckedCast},
    {"__spirv_GenericPtrMemSemantics", kQuery, with<objects::untypedInstruction, spv::Op::OpGenericPtrMemSemantics>},
});

}  // namespace ocl2spv::builtins::address_spaces
