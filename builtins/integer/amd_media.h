// cl_amd_media_ops and cl_amd_media_ops2. They become core instructions, so a device need not have the extensions.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/registry/shapes.h"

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
    {"amd_pack", kPack, Custom{pack}},
    {"amd_unpack0", kUnpack, Custom{with<unpack, 0U>}},
    {"amd_unpack1", kUnpack, Custom{with<unpack, 1U>}},
    {"amd_unpack2", kUnpack, Custom{with<unpack, 2U>}},
    {"amd_unpack3", kUnpack, Custom{with<unpack, 3U>}},
    {"amd_bitalign", kTernary<kUInt>, Custom{with<align, 1U>}},
    {"amd_bytealign", kTernary<kUInt>, Custom{with<align, 8U>}},
    {"amd_lerp", kTernary<kUInt>, Custom{averageBytes}},
    {"amd_sad", kTernary<kUInt>, Custom{with<sumDifferences, Differences{.width = 8}>}},
    {"amd_sadhi", kTernary<kUInt>, Custom{with<sumDifferences, Differences{.width = 8, .shift = 16}>}},
    {"amd_sad4", kFourWords, Custom{with<sumDifferences, Differences{.width = 8}>}},
    {"amd_msad", kTernary<kUInt>, Custom{with<sumDifferences, Differences{.width = 8, .skipsZeros = true}>}},
    {"amd_sadw", kTernary<kUInt>, Custom{with<sumDifferences, Differences{.width = 16}>}},
    {"amd_sadd", kTernary<kUInt>, Custom{with<sumDifferences, Differences{.width = 32}>}},
    {"amd_qsad", kWindows, Custom{with<sumWindows, Differences{.width = 8}>}},
    {"amd_mqsad", kWindows, Custom{with<sumWindows, Differences{.width = 8, .skipsZeros = true}>}},
    {"amd_bfm", kBinary<kUInt>, Custom{makeMask}},
    {"amd_bfe", kField, Custom{extractField}},
    {"amd_min3", kThree, Custom{with<rank, Rank::Least>}},
    {"amd_median3", kThree, Custom{with<rank, Rank::Middle>}},
    {"amd_max3", kThree, Custom{with<rank, Rank::Greatest>}},
});

}  // namespace ocl2spv::builtins::amd_media
