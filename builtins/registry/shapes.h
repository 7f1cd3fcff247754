// The patterns and overloads that many families share.
#pragma once

#include <cstddef>

#include "builtins/registry/row.h"

namespace ocl2spv::builtins {

template <Scalars scalars>
inline constexpr Overload kUnary{.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT}};
template <Scalars scalars>
inline constexpr Overload kBinary{.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT}};
template <Scalars scalars>
inline constexpr Overload kTernary{.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kT}};

/// An int, a uint or an enum.
inline constexpr Pattern kWord = number(kEnum);
inline constexpr Pattern kSizeT = number(kSize);
inline constexpr Pattern kGenericPointer = kAnything.pointer(kGeneric);
inline constexpr Pattern kImage = object(spv::Op::OpTypeImage);

/// A condition: the image or pipe in this place lacks the access qualifier that would forbid the operation.
template <std::size_t index, spv::AccessQualifier forbidden>
bool isNot(const Declaration& declaration) {
  return declaration.parameters[index].image().access != forbidden;
}
template <std::size_t index>
inline constexpr auto kIsReadable = isNot<index, spv::AccessQualifier::WriteOnly>;
template <std::size_t index>
inline constexpr auto kIsWritable = isNot<index, spv::AccessQualifier::ReadOnly>;

}  // namespace ocl2spv::builtins
