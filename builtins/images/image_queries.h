// The sizes and formats of images.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::image_queries {

using enum spv::Op;

spirv::Value extent(Call& call, unsigned dimension);
spirv::Value extents(Call& call);
spirv::Value layerCount(Call& call);
/// Takes the level as an optional second argument.
spirv::Value spelledSize(Call& call);

bool hasHeight(const Declaration& declaration);
bool hasDepth(const Declaration& declaration);
bool hasLayers(const Declaration& declaration);
bool hasLevels(const Declaration& declaration);
bool hasSamples(const Declaration& declaration);
bool suitsExtents(const Declaration& declaration);
bool suitsSpelledSize(const Declaration& declaration);

template <bool (*condition)(const Declaration&) = nullptr>
inline constexpr Overload kInteger{.result = number(kInt), .parameters = {kImage}, .condition = condition};
inline constexpr Overload kExtents{.lanes = kVectors, .result = kT, .parameters = {kImage}, .condition = suitsExtents};
inline constexpr Overload kLayerCount{.result = kSizeT, .parameters = {kImage}, .condition = hasLayers};
inline constexpr Overload kSpelledSize{
    .scalars = kInt | kLong, .lanes = kAnyLanes, .result = kT, .parameters = {kImage}, .condition = suitsSpelledSize};
inline constexpr Overload kSpelledLevelSize{.scalars = kInt | kLong,
                                            .lanes = kAnyLanes,
                                            .result = kT,
                                            .parameters = {kImage, kWord},
                                            .condition = suitsSpelledSize};

inline constexpr std::array kSizes{OpImageQuerySize, OpImageQuerySizeLod};

// SPIR-V counts channel orders and data types from 0, and OpenCL from these.
inline constexpr std::uint32_t kFirstChannelOrder = 0x10B0;  // CLK_R
inline constexpr std::uint32_t kFirstChannelType = 0x10D0;   // CLK_SNORM_INT8

inline constexpr auto kRows = std::to_array<Row>({
    {"get_image_width", kInteger<>, Custom{with<extent, 0U>, kSizes}},
    {"get_image_height", kInteger<hasHeight>, Custom{with<extent, 1U>, kSizes}},
    {"get_image_depth", kInteger<hasDepth>, Custom{with<extent, 2U>, kSizes}},
    {"get_image_dim", kExtents, Custom{extents, kSizes}},
    {"get_image_array_size", kLayerCount, Custom{layerCount, kSizes}},
    {"get_image_channel_order", kInteger<>, ImageQuery{OpImageQueryOrder, kFirstChannelOrder}},
    {"get_image_channel_data_type", kInteger<>, ImageQuery{OpImageQueryFormat, kFirstChannelType}},
    {"get_image_num_mip_levels", kInteger<hasLevels>, ImageQuery{OpImageQueryLevels}, "cl_khr_mipmap_image"},
    {"get_image_num_samples", kInteger<hasSamples>, ImageQuery{OpImageQuerySamples}, "cl_khr_gl_msaa_sharing"},
    {"__spirv_ImageQuerySize", kSpelledSize, Custom{spelledSize, kSizes}},
    {"__spirv_ImageQuerySizeLod", kSpelledLevelSize, Custom{spelledSize, kSizes}},
    {"__spirv_ImageQueryOrder", kInteger<>, ImageQuery{OpImageQueryOrder}},
    {"__spirv_ImageQueryFormat", kInteger<>, ImageQuery{OpImageQueryFormat}},
    {"__spirv_ImageQueryLevels", kInteger<hasLevels>, ImageQuery{OpImageQueryLevels}, "cl_khr_mipmap_image"},
    {"__spirv_ImageQuerySamples", kInteger<hasSamples>, ImageQuery{OpImageQuerySamples}, "cl_khr_gl_msaa_sharing"},
});

}  // namespace ocl2spv::builtins::image_queries
