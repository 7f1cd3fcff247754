// cl_intel_media_block_io: a sub-group reads or writes a rectangle of a 2D image.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::media_blocks {

using enum spv::Op;

/// Whether the image has two dimensions and nothing more, and allows the read or write.
bool suitsImage(const Declaration& declaration);

inline constexpr Pattern kOffset = number(kInt, 2);
inline constexpr Pattern kExtent = number(kInt);

constexpr Overload reading(Scalars scalars, Lanes lanes) {
  return {.scalars = scalars,
          .lanes = lanes,
          .result = kT,
          .parameters = {kOffset, kExtent, kExtent, kImage},
          .condition = suitsImage};
}
constexpr Overload writing(Scalars scalars, Lanes lanes) {
  return {.scalars = scalars,
          .lanes = lanes,
          .parameters = {kOffset, kExtent, kExtent, kT, kImage},
          .condition = suitsImage};
}
template <Scalars scalar, unsigned lanes>
inline constexpr Overload kReading = reading(scalar, Lanes::of(lanes));
template <Scalars scalar, unsigned lanes>
inline constexpr Overload kWriting = writing(scalar, Lanes::of(lanes));

inline constexpr Scalars kBlockScalars = kUChar | kUShort | kUInt;
inline constexpr Lanes kBlockLanes = kScalar | Lanes::of(2) | Lanes::of(4) | Lanes::of(8) | Lanes::of(16);
inline constexpr Overload kSpelledRead{.scalars = kBlockScalars,
                                       .lanes = kBlockLanes,
                                       .result = kT,
                                       .parameters = {kImage, kOffset, kExtent, kExtent},
                                       .condition = suitsImage};
inline constexpr Overload kSpelledWrite{.scalars = kBlockScalars,
                                        .lanes = kBlockLanes,
                                        .parameters = {kImage, kOffset, kExtent, kExtent, kT},
                                        .condition = suitsImage};

// The image is OpenCL C's last argument and SPIR-V's first operand.
inline constexpr Instruction kRead{.opcode = OpSubgroupImageMediaBlockReadINTEL, .takesLastFirst = true};
inline constexpr Instruction kWrite{.opcode = OpSubgroupImageMediaBlockWriteINTEL, .takesLastFirst = true};
inline constexpr target::Feature kFeature = "cl_intel_media_block_io";

inline constexpr auto kRows = std::to_array<Row>({
    {"intel_sub_group_media_block_read_uc", kReading<kUChar, 1>, kRead, kFeature},
    {"intel_sub_group_media_block_read_uc2", kReading<kUChar, 2>, kRead, kFeature},
    {"intel_sub_group_media_block_read_uc4", kReading<kUChar, 4>, kRead, kFeature},
    {"intel_sub_group_media_block_read_uc8", kReading<kUChar, 8>, kRead, kFeature},
    {"intel_sub_group_media_block_read_uc16", kReading<kUChar, 16>, kRead, kFeature},
    {"intel_sub_group_media_block_read_us", kReading<kUShort, 1>, kRead, kFeature},
    {"intel_sub_group_media_block_read_us2", kReading<kUShort, 2>, kRead, kFeature},
    {"intel_sub_group_media_block_read_us4", kReading<kUShort, 4>, kRead, kFeature},
    {"intel_sub_group_media_block_read_us8", kReading<kUShort, 8>, kRead, kFeature},
    {"intel_sub_group_media_block_read_us16", kReading<kUShort, 16>, kRead, kFeature},
    {"intel_sub_group_media_block_read_ui", kReading<kUInt, 1>, kRead, kFeature},
    {"intel_sub_group_media_block_read_ui2", kReading<kUInt, 2>, kRead, kFeature},
    {"intel_sub_group_media_block_read_ui4", kReading<kUInt, 4>, kRead, kFeature},
    {"intel_sub_group_media_block_read_ui8", kReading<kUInt, 8>, kRead, kFeature},
    {"intel_sub_group_media_block_write_uc", kWriting<kUChar, 1>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_uc2", kWriting<kUChar, 2>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_uc4", kWriting<kUChar, 4>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_uc8", kWriting<kUChar, 8>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_uc16", kWriting<kUChar, 16>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_us", kWriting<kUShort, 1>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_us2", kWriting<kUShort, 2>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_us4", kWriting<kUShort, 4>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_us8", kWriting<kUShort, 8>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_us16", kWriting<kUShort, 16>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_ui", kWriting<kUInt, 1>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_ui2", kWriting<kUInt, 2>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_ui4", kWriting<kUInt, 4>, kWrite, kFeature},
    {"intel_sub_group_media_block_write_ui8", kWriting<kUInt, 8>, kWrite, kFeature},
    {"__spirv_SubgroupImageMediaBlockReadINTEL", kSpelledRead, Instruction{OpSubgroupImageMediaBlockReadINTEL},
     kFeature},
    {"__spirv_SubgroupImageMediaBlockWriteINTEL", kSpelledWrite, Instruction{OpSubgroupImageMediaBlockWriteINTEL},
     kFeature},
});

}  // namespace ocl2spv::builtins::media_blocks
