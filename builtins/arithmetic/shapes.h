// The plainest overloads, in which all types are one.
#pragma once

#include "builtins/pattern.h"

namespace ocl2spv::builtins {

template <Scalars scalars>
inline constexpr Overload kUnary{.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT}};
template <Scalars scalars>
inline constexpr Overload kBinary{.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT}};
template <Scalars scalars>
inline constexpr Overload kTernary{.scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kT}};

}  // namespace ocl2spv::builtins
