// Image reads and writes.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::image_access {

using enum spv::Op;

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
/// SYCL's texels may have fewer lanes and narrower integers than OpenCL's.
inline constexpr Lanes kSpelledLanes = kTexelLanes | Lanes::of(2) | Lanes::of(3);
inline constexpr Scalars kChannelTypes = kFloat | kHalf | kInt | kUInt | kShort | kUShort | kChar | kUChar;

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
                                       .lanes = kSpelledLanes,
                                       .result = kT,
                                       .parameters = {kImage, kIntPoint.withLanes(kAnyLanes), kWord, kWord},
                                       .optional = 2,
                                       .condition = suitsSpelledRead};
inline constexpr Overload kSpelledSample{
    .scalars = kChannelTypes,
    .lanes = kSpelledLanes,
    .result = kT,
    .parameters = {kSampledImage, kPoint.withLanes(kAnyLanes), kWord, kFloatPoint.withLanes(kAnyLanes),
                   kFloatPoint.withLanes(kAnyLanes)},
    .optional = 1,
    .condition = suitsSpelledRead};
inline constexpr Overload kSpelledWrite{.scalars = kChannelTypes,
                                        .lanes = kSpelledLanes,
                                        .parameters = {kImage, kIntPoint.withLanes(kAnyLanes), kT, kWord, kWord},
                                        .optional = 2,
                                        .condition = suitsSpelledWrite};

inline constexpr Pattern kHandle = number(kSize);
inline constexpr Overload kImageOfHandle{.result = kImage, .parameters = {kHandle}};
inline constexpr Overload kSamplerOfHandle{.result = kSampler, .parameters = {kHandle}};
inline constexpr Overload kSampledImageOfHandle{.result = kSampledImage, .parameters = {kHandle}};

inline constexpr auto kRows = std::to_array<Row>({
    {"read_imagef", kReads<kFloat>, Custom{with<read, Channels::Other>, {OpImageRead, OpImageSampleExplicitLod}}},
    {"read_imageh", kReads<kHalf>, Custom{with<read, Channels::Other>, {OpImageRead, OpImageSampleExplicitLod}},
     "cl_khr_fp16"},
    {"read_imagei", kReads<kInt>, Custom{with<read, Channels::Signed>, {OpImageRead, OpImageSampleExplicitLod}}},
    {"read_imageui", kReads<kUInt>, Custom{with<read, Channels::Unsigned>, {OpImageRead, OpImageSampleExplicitLod}}},
    {"write_imagef", kWrites<kFloat>, Custom{with<write, Channels::Other>, {OpImageWrite}}},
    {"write_imageh", kWrites<kHalf>, Custom{with<write, Channels::Other>, {OpImageWrite}}, "cl_khr_fp16"},
    {"write_imagei", kWrites<kInt>, Custom{with<write, Channels::Signed>, {OpImageWrite}}},
    {"write_imageui", kWrites<kUInt>, Custom{with<write, Channels::Unsigned>, {OpImageWrite}}},
    {"__spirv_SampledImage", kCombination, Custom{sampledImage, {OpSampledImage}}},
    {"__spirv_ImageSampleExplicitLod", kSpelledSample, Custom{spelledRead, {OpImageSampleExplicitLod}}},
    {"__spirv_ImageRead", kSpelledRead, Custom{spelledRead, {OpImageRead}}},
    {"__spirv_ImageWrite", kSpelledWrite, Custom{spelledWrite, {OpImageWrite}}},
    {"__spirv_ConvertHandleToImageINTEL", kImageOfHandle, Instruction{newer::OpConvertHandleToImageINTEL}},
    {"__spirv_ConvertHandleToSamplerINTEL", kSamplerOfHandle, Instruction{newer::OpConvertHandleToSamplerINTEL}},
    {"__spirv_ConvertHandleToSampledImageINTEL", kSampledImageOfHandle,
     Instruction{newer::OpConvertHandleToSampledImageINTEL}},
});

}  // namespace ocl2spv::builtins::image_access
