// cl_amd_media_ops and cl_amd_media_ops2. They become core instructions, so a device need not have the extensions.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::amd_media {

/// A sum of absolute differences between the fields of two words.
struct Differences {
  unsigned width;           ///< Of a field.
  unsigned shift = 0;       ///< The sum moves left by this much before it is accumulated.
  bool skipsZeros = false;  ///< A field that is zero in the second word does not count.
};

enum class Rank : std::uint8_t { Least, Middle, Greatest };

spirv::Value pack(Call& call);
spirv::Value unpack(Call& call, unsigned byte);
/// The low word of two joined words after a shift right, by steps of `unit` bits.
spirv::Value align(Call& call, unsigned unit);
spirv::Value averageBytes(Call& call);
spirv::Value sumDifferences(Call& call, Differences differences);
/// Four 16-bit sums, over windows of four bytes that slide along the first argument.
spirv::Value sumWindows(Call& call, Differences differences);
spirv::Value makeMask(Call& call);
spirv::Value extractField(Call& call);
spirv::Value rank(Call& call, Rank wanted);

inline constexpr Overload kPack{.result = number(kUInt), .parameters = {number(kFloat, 4)}};
inline constexpr Overload kUnpack{.scalars = kUInt, .lanes = kAnyLanes, .result = kT.of(kFloat), .parameters = {kT}};
inline constexpr Overload kFourWords{
    .scalars = kUInt, .lanes = Lanes::of(4), .result = kT.scalar(), .parameters = {kT, kT, kT.scalar()}};
inline constexpr Overload kWindows{
    .scalars = kULong, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.of(kUInt), kT}};
inline constexpr Overload kField{
    .scalars = kInt | kUInt, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.asUnsigned(), kT.asUnsigned()}};
inline constexpr Overload kThree = kTernary<kInt | kUInt | kFloat>;

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "amd_pack", .overloads = kPack, .generator = pack},
    {.name = "amd_unpack0", .overloads = kUnpack, .generator = with<unpack, 0U>},
    {.name = "amd_unpack1", .overloads = kUnpack, .generator = with<unpack, 1U>},
    {.name = "amd_unpack2", .overloads = kUnpack, .generator = with<unpack, 2U>},
    {.name = "amd_unpack3", .overloads = kUnpack, .generator = with<unpack, 3U>},
    {.name = "amd_bitalign", .overloads = kTernary<kUInt>, .generator = with<align, 1U>},
    {.name = "amd_bytealign", .overloads = kTernary<kUInt>, .generator = with<align, 8U>},
    {.name = "amd_lerp", .overloads = kTernary<kUInt>, .generator = averageBytes},
    {.name = "amd_sad", .overloads = kTernary<kUInt>, .generator = with<sumDifferences, Differences{.width = 8}>},
    {.name = "amd_sadhi",
     .overloads = kTernary<kUInt>,
     .generator = with<sumDifferences, Differences{.width = 8, .shift = 16}>},
    {.name = "amd_sad4", .overloads = kFourWords, .generator = with<sumDifferences, Differences{.width = 8}>},
    {.name = "amd_msad",
     .overloads = kTernary<kUInt>,
     .generator = with<sumDifferences, Differences{.width = 8, .skipsZeros = true}>},
    {.name = "amd_sadw", .overloads = kTernary<kUInt>, .generator = with<sumDifferences, Differences{.width = 16}>},
    {.name = "amd_sadd", .overloads = kTernary<kUInt>, .generator = with<sumDifferences, Differences{.width = 32}>},
    {.name = "amd_qsad", .overloads = kWindows, .generator = with<sumWindows, Differences{.width = 8}>},
    {.name = "amd_mqsad",
     .overloads = kWindows,
     .generator = with<sumWindows, Differences{.width = 8, .skipsZeros = true}>},
    {.name = "amd_bfm", .overloads = kBinary<kUInt>, .generator = makeMask},
    {.name = "amd_bfe", .overloads = kField, .generator = extractField},
    {.name = "amd_min3", .overloads = kThree, .generator = with<rank, Rank::Least>},
    {.name = "amd_median3", .overloads = kThree, .generator = with<rank, Rank::Middle>},
    {.name = "amd_max3", .overloads = kThree, .generator = with<rank, Rank::Greatest>},
});

}  // namespace ocl2spv::builtins::amd_media
