// cl_arm_integer_dot_product. It becomes core instructions, so a device need not have the extension.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::arm_dot {

enum class Overflow : std::uint8_t { Wraps, Saturates };

/// Adds a third argument if there is one.
spirv::Value dot(Call& call, Overflow overflow);

inline constexpr Overload kBytes{
    .scalars = kChar | kUChar, .lanes = Lanes::of(4), .result = number(kInt), .parameters = {kT, kT}};
template <Scalars factor, unsigned lanes, Scalars sum>
inline constexpr Overload kWithSum{
    .scalars = factor, .lanes = Lanes::of(lanes), .result = number(sum), .parameters = {kT, kT, number(sum)}};
inline constexpr std::array kBytesAndSum{kWithSum<kChar, 4, kInt>, kWithSum<kUChar, 4, kUInt>};
inline constexpr std::array kShortsAndSum{kWithSum<kShort, 2, kInt>, kWithSum<kUShort, 2, kUInt>};

inline constexpr auto kRows = std::to_array<Row>({
    {"arm_dot", kBytes, Custom{with<dot, Overflow::Wraps>}},
    {"arm_dot_acc", kBytesAndSum, Custom{with<dot, Overflow::Wraps>}},
    {"arm_dot_acc", kShortsAndSum, Custom{with<dot, Overflow::Wraps>}},
    {"arm_dot_acc_sat", kBytesAndSum, Custom{with<dot, Overflow::Saturates>}},
});

}  // namespace ocl2spv::builtins::arm_dot
