// Image reads and writes.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::image_access {

using objects::kImage;
using objects::kWord;

/// How a texel's narrow integer channels widen. SPIR-V's integer types do not tell.
enum class Channels : std::uint8_t { Other, Signed, Unsigned };

spirv::Value read(Call& call, Channels channels);
spirv::Value write(Call& call, Channels channels);
/// These take SPIR-V's operands: the image, the coordinate, for a write the texel, and then a mask with its values.
spirv::Value spelledRead(Call& call);
spirv::Value spelledWrite(Call& call);
spirv::Value sampledImage(Call& call);

// Whether the coordinate, the texel and the other parameters suit the image's type.
bool suitsRead(const Declaration& declaration);
bool suitsSampledRead(const Declaration& declaration);
bool suitsWrite(const Declaration& declaration);
bool suitsSpelledRead(const Declaration& declaration);
bool suitsSpelledWrite(const Declaration& declaration);
bool suitsSampledImage(const Declaration& declaration);

inline constexpr Pattern kSampler = object(spv::Op::OpTypeSampler);
inline constexpr Pattern kSampledImage = object(spv::Op::OpTypeSampledImage);
inline constexpr Lanes kPointLanes = kScalar | Lanes::of(2) | Lanes::of(4);
inline constexpr Pattern kIntPoint = kT.of(kInt).withLanes(kPointLanes);
inline constexpr Pattern kFloatPoint = kT.of(kFloat).withLanes(kPointLanes);
inline constexpr Pattern kPoint = kT.of(kInt | kFloat).withLanes(kPointLanes);
/// One lane for a depth image, otherwise four.
inline constexpr Lanes kTexelLanes = kScalar | Lanes::of(4);
inline constexpr Scalars kChannelTypes = kFloat | kHalf | kInt | kUInt;

template <Scalars channel>
inline constexpr auto kReads = std::to_array<Overload>({
    {.scalars = channel,
     .lanes = kTexelLanes,
     .result = kT,
     .parameters = {kImage, kSampler, kPoint},
     .condition = suitsSampledRead},
    // The last parameter is the sample of a multisampled image.
    {.scalars = channel,
     .lanes = kTexelLanes,
     .result = kT,
     .parameters = {kImage, kIntPoint, number(kInt)},
     .optional = 1,
     .condition = suitsRead},
    {.scalars = channel,
     .lanes = kTexelLanes,
     .result = kT,
     .parameters = {kImage, kSampler, kFloatPoint, number(kFloat)},
     .condition = suitsSampledRead,
     .feature = "cl_khr_mipmap_image"},
    {.scalars = channel,
     .lanes = kTexelLanes,
     .result = kT,
     .parameters = {kImage, kSampler, kFloatPoint, kFloatPoint, kFloatPoint},
     .condition = suitsSampledRead,
     .feature = "cl_khr_mipmap_image"},
});

template <Scalars channel>
inline constexpr auto kWrites = std::to_array<Overload>({
    {.scalars = channel, .lanes = kTexelLanes, .parameters = {kImage, kIntPoint, kT}, .condition = suitsWrite},
    {.scalars = channel,
     .lanes = kTexelLanes,
     .parameters = {kImage, kIntPoint, number(kInt), kT},
     .condition = suitsWrite,
     .feature = "cl_khr_mipmap_image_writes"},
});

inline constexpr Overload kCombination{
    .result = kSampledImage, .parameters = {kImage, kSampler}, .condition = suitsSampledImage};
inline constexpr Overload kSpelledRead{.scalars = kChannelTypes,
                                       .lanes = kTexelLanes,
                                       .result = kT,
                                       .parameters = {kImage, kIntPoint.withLanes(kAnyLanes), kWord, kWord},
                                       .optional = 2,
                                       .condition = suitsSpelledRead};
inline constexpr Overload kSpelledSample{
    .scalars = kChannelTypes,
    .lanes = kTexelLanes,
    .result = kT,
    .parameters = {kSampledImage, kPoint.withLanes(kAnyLanes), kWord, kFloatPoint.withLanes(kAnyLanes),
                   kFloatPoint.withLanes(kAnyLanes)},
    .optional = 1,
    .condition = suitsSpelledRead};
inline constexpr Overload kSpelledWrite{.scalars = kChannelTypes,
                                        .lanes = kTexelLanes,
                                        .parameters = {kImage, kIntPoint.withLanes(kAnyLanes), kT, kWord, kWord},
                                        .optional = 2,
                                        .condition = suitsSpelledWrite};

inline constexpr auto kRows = std::to_array<Row>({
    {"read_imagef", kReads<kFloat>, with<read, Channels::Other>},
    {"read_imageh", kReads<kHalf>, with<read, Channels::Other>, "cl_khr_fp16"},
    {"read_imagei", kReads<kInt>, with<read, Channels::Signed>},
    {"read_imageui", kReads<kUInt>, with<read, Channels::Unsigned>},
    {"write_imagef", kWrites<kFloat>, with<write, Channels::Other>},
    {"write_imageh", kWrites<kHalf>, with<write, Channels::Other>, "cl_khr_fp16"},
    {"write_imagei", kWrites<kInt>, with<write, Channels::Signed>},
    {"write_imageui", kWrites<kUInt>, with<write, Channels::Unsigned>},
    {"__spirv_SampledImage", kCombination, sampledImage},
    {"__spirv_ImageSampleExplicitLod", kSpelledSample, spelledRead},
    {"__spirv_ImageRead", kSpelledRead, spelledRead},
    {"__spirv_ImageWrite", kSpelledWrite, spelledWrite},
});

}  // namespace ocl2spv::builtins::image_access
