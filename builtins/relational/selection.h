// The functions that pick bits and lanes: OpenCL C 6.15.6 and 6.15.13.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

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
    {"bitselect", kTernary<kNumbers>, Extended{Bitselect}},
    {"select", kSelect, Extended{Select}},
    {"shuffle", kShuffle, Extended{Shuffle}},
    {"shuffle2", kShuffleTwo, Extended{Shuffle2}},
});

}  // namespace ocl2spv::builtins::selection
