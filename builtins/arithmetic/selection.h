// The functions that pick bits and lanes: OpenCL C 6.15.6 and 6.15.13.
#pragma once

#include <array>

#include "builtins/arithmetic/extended.h"
#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::selection {

using enum OpenCLLIB::Entrypoints;

inline constexpr Lanes kPowersOfTwo = Lanes::of(2) | Lanes::of(4) | Lanes::of(8) | Lanes::of(16);
inline constexpr Pattern kSource = kT.withLanes(kPowersOfTwo);

inline bool hasEqualSources(const Declaration& declaration) {
  return declaration.parameters[0] == declaration.parameters[1];
}

inline constexpr Overload kSelect{
    .scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kT.asInteger()}};
inline constexpr Overload kShuffle{
    .scalars = kNumbers, .lanes = kPowersOfTwo, .result = kT, .parameters = {kSource, kT.asUnsigned()}};
inline constexpr Overload kShuffleTwo{.scalars = kNumbers,
                                      .lanes = kPowersOfTwo,
                                      .result = kT,
                                      .parameters = {kSource, kSource, kT.asUnsigned()},
                                      .condition = hasEqualSources};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "bitselect", .overloads = kTernary<kNumbers>, .generator = with<extended, Bitselect>},
    {.name = "select", .overloads = kSelect, .generator = with<extended, Select>},
    {.name = "shuffle", .overloads = kShuffle, .generator = with<extended, Shuffle>},
    {.name = "shuffle2", .overloads = kShuffleTwo, .generator = with<extended, Shuffle2>},
});

}  // namespace ocl2spv::builtins::selection
