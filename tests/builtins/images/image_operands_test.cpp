// Mipmaps, multisampling and media blocks, which neither runtime has.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "function.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;

constexpr std::uint32_t kLod = 0x2;
constexpr std::uint32_t kGrad = 0x4;
constexpr std::uint32_t kSample = 0x40;
constexpr std::uint32_t kSignExtend = 0x1000;
constexpr std::uint32_t kZeroExtend = 0x2000;

TEST(Mipmaps, ReadPassesTheLevel) {
  const Function f(
      "float4 f(image2d_array_t i, sampler_t s, float4 at, float lod) { return read_imagef(i, s, at, lod); }");
  const Instruction sampled = f.only(OpSampledImage);
  EXPECT_EQ(sampled.operands, (Words{f.parameter(0), f.parameter(1)}));
  EXPECT_EQ(f.only(OpImageSampleExplicitLod).operands, (Words{sampled.result, f.parameter(2), kLod, f.parameter(3)}));
  EXPECT_FALSE(f.has(spv::Capability::ImageMipmap));
}

TEST(Mipmaps, ReadWithoutLevelTakesLevelZeroAndKeepsIntegerCoordinates) {
  const Function f("uint4 f(image2d_t i, sampler_t s, int2 at) { return read_imageui(i, s, at); }");
  const Instruction read = f.only(OpImageSampleExplicitLod);
  EXPECT_EQ(read.operands, (Words{f.only(OpSampledImage).result, f.parameter(2), kLod, read[3]}));
  EXPECT_EQ(f.constant(read[3]), 0U);
  EXPECT_EQ(f.typeOf(read[3]).op, OpTypeFloat);
}

TEST(Mipmaps, DepthReadPassesBothGradientsAndReturnsTheFirstLane) {
  const Function f(
      "float f(image2d_depth_t i, sampler_t s, float2 at, float2 x, float2 y) { return read_imagef(i, s, at, x, y); }");
  const Instruction read = f.only(OpImageSampleExplicitLod);
  EXPECT_EQ(read.operands,
            (Words{f.only(OpSampledImage).result, f.parameter(2), kGrad, f.parameter(3), f.parameter(4)}));
  EXPECT_EQ(f.definition(f.returned()).operands, (Words{read.result, 0}));
}

TEST(Mipmaps, GradientsOfAVolumeHaveThreeLanes) {
  const Function f(
      "int4 f(image3d_t i, sampler_t s, float4 at, float4 x, float4 y) { return read_imagei(i, s, at, x, y); }");
  const Instruction read = f.only(OpImageSampleExplicitLod);
  EXPECT_EQ(read[2], kGrad);
  for (const std::size_t index : {3, 4}) {
    EXPECT_EQ(f.definition(read[index]).operands, (Words{f.parameter(index), f.parameter(index), 0, 1, 2}));
  }
}

TEST(Mipmaps, SpelledSampleTakesGradients) {
  const Function f(translateIr(fill(R"(
    declare spir_func $SAMPLED @__spirv_SampledImage($IMAGE, target("spirv.Sampler"))
    declare spir_func <4 x half> @__spirv_ImageSampleExplicitLod_Rhalf4($SAMPLED, float, i32, float, float)
    define spir_func <4 x half> @f($IMAGE %image, target("spirv.Sampler") %sampler, float %at, float %x, float %y) {
      %sampled = call spir_func $SAMPLED @__spirv_SampledImage($IMAGE %image, target("spirv.Sampler") %sampler)
      %texel = call spir_func <4 x half> @__spirv_ImageSampleExplicitLod_Rhalf4($SAMPLED %sampled, float %at, i32 4, float %x, float %y)
      ret <4 x half> %texel
    })",
                                    {{"$SAMPLED", R"(target("spirv.SampledImage", void, 0, 0, 0, 0, 0, 0, 0))"},
                                     {"$IMAGE", R"(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0))"}})));
  EXPECT_EQ(f.only(OpImageSampleExplicitLod).operands,
            (Words{f.only(OpSampledImage).result, f.parameter(2), kGrad, f.parameter(3), f.parameter(4)}));
}

TEST(Mipmaps, WriteTakesTheLevelBeforeTheTexel) {
  for (const std::string call : {"write_imagef(i, at, lod, texel)", "__spirv_ImageWrite(i, at, texel, 2, lod)"}) {
    const Function f(
        "void OVERLOAD __spirv_ImageWrite(write_only image2d_t, int2, float4, int, int);"
        "void f(write_only image2d_t i, int2 at, int lod, float4 texel) {" +
            call + "; }",
        {}, {.validatorFault = "Image Operand Lod can only be used with"});
    EXPECT_EQ(f.only(OpImageWrite).operands,
              (Words{f.parameter(0), f.parameter(1), f.parameter(3), kLod, f.parameter(2)}));
    EXPECT_TRUE(f.has(spv::Capability::ImageMipmap));
  }
}

TEST(Mipmaps, SpelledReadOfLevelZeroIsAPlainReadWithFourLanes) {
  const Function f(
      "float4 OVERLOAD __spirv_ImageRead(image3d_t, int3, int, int);"
      "float4 f(image3d_t i, int3 at) { return __spirv_ImageRead(i, at, 2, 0); }");
  const Instruction coordinate = f.only(OpVectorShuffle);
  EXPECT_EQ(coordinate.operands, (Words{f.parameter(1), f.parameter(1), 0, 1, 2, 2}));
  EXPECT_EQ(f.only(OpImageRead).operands, (Words{f.parameter(0), coordinate.result}));
}

TEST(Mipmaps, SpelledSizeQueryPassesTheLevel) {
  const Function f(
      "int2 OVERLOAD __spirv_ImageQuerySizeLod(image2d_t, int);"
      "int2 f(image2d_t i, int lod) { return __spirv_ImageQuerySizeLod(i, lod); }");
  EXPECT_EQ(f.only(OpImageQuerySizeLod).operands, (Words{f.parameter(0), f.parameter(1)}));
}

void expectCount(const std::string& name, const std::string& image, spv::Op opcode) {
  const Function f = Function::unrunnable(
      "Neither runtime has mipmaps or multisample images",
      fill("int OVERLOAD $NAME($IMAGE); int f($IMAGE i) { return $NAME(i); }", {{"$NAME", name}, {"$IMAGE", image}}));
  EXPECT_EQ(f.only(opcode).operands, Words{f.parameter(0)});
  EXPECT_EQ(f.only(opcode).result, f.returned());
}

TEST(Mipmaps, LevelsAreCounted) {
  expectCount("get_image_num_mip_levels", "image3d_t", OpImageQueryLevels);
  expectCount("__spirv_ImageQueryLevels", "image1d_array_t", OpImageQueryLevels);
}

TEST(Multisampling, SamplesAreCounted) {
  expectCount("get_image_num_samples", "image2d_msaa_t", OpImageQuerySamples);
  expectCount("__spirv_ImageQuerySamples", "image2d_array_msaa_depth_t", OpImageQuerySamples);
}

TEST(Multisampling, ReadPassesTheSample) {
  for (const std::string call : {"read_imagef(i, at, sample)", "__spirv_ImageRead(i, at, 0x40, sample)"}) {
    const Function f(
        "float OVERLOAD __spirv_ImageRead(image2d_array_msaa_depth_t, int4, int, int);"
        "float f(image2d_array_msaa_depth_t i, int4 at, int sample) { return " +
        call + "; }");
    EXPECT_EQ(f.only(OpImageRead).operands, (Words{f.parameter(0), f.parameter(1), kSample, f.parameter(2)}));
    // 2D, depth, arrayed, multisampled, sampling and format unknown, read-only.
    EXPECT_EQ(f.only(OpTypeImage).operands, (Words{f.only(OpTypeVoid).result, 1, 1, 1, 1, 0, 0, 0}));
  }
}

TEST(Multisampling, SizesHaveNoLevel) {
  const Function f("size_t f(image2d_array_msaa_t i) { return get_image_array_size(i); }");
  EXPECT_EQ(f.only(OpCompositeExtract).operands, (Words{f.only(OpImageQuerySize).result, 2}));
}

TEST(IntegerTexels, SignIsWrittenOnlyWhereTheTargetGrantsTheVersion) {
  const std::string source = R"(
    void f(read_write image1d_t i, int at) {
      write_imageui(i, at, as_uint4(read_imagei(i, at)));
      write_imagei(i, at, as_int4(read_imageui(i, at)));
    })";
  const Function plain(source);
  EXPECT_EQ(plain.version(), 0x10000U);
  EXPECT_EQ(plain.all(OpImageRead).at(0).operands.size(), 2U);

  Options options;
  options.target.environment = Environment::OpenCL31;
  const Function hinted(source, options);
  EXPECT_EQ(hinted.all(OpImageRead).at(0)[2], kSignExtend);
  EXPECT_EQ(hinted.all(OpImageWrite).at(0)[3], kZeroExtend);
  EXPECT_EQ(hinted.all(OpImageRead).at(1)[2], kZeroExtend);
  EXPECT_EQ(hinted.all(OpImageWrite).at(1)[3], kSignExtend);
}

struct BlockType {
  std::string suffix;
  std::string type;
};

std::vector<BlockType> blockTypes() {
  std::vector<BlockType> types;
  for (const BlockType& scalar : {BlockType{"uc", "uchar"}, BlockType{"us", "ushort"}, BlockType{"ui", "uint"}}) {
    for (const std::string lanes : {"", "2", "4", "8", "16"})
      types.push_back({scalar.suffix + lanes, scalar.type + lanes});
  }
  types.pop_back();  // There is no uint16.
  return types;
}

TEST(MediaBlocks, ImageComesFirstThenOffsetWidthHeightAndData) {
  std::string declarations = R"(
    uint2 OVERLOAD __spirv_SubgroupImageMediaBlockReadINTEL_Ruint2(read_write image2d_t, int2, int, int);
    void OVERLOAD __spirv_SubgroupImageMediaBlockWriteINTEL(read_write image2d_t, int2, int, int, uint2);)";
  std::string body =
      "__spirv_SubgroupImageMediaBlockWriteINTEL(i, at, 4, 16, __spirv_SubgroupImageMediaBlockReadINTEL_Ruint2(i, at, "
      "4, 16));";
  for (const BlockType& block : blockTypes()) {
    const std::vector<std::pair<std::string, std::string>> words{
        {"$T", block.type},
        {"$READ", "intel_sub_group_media_block_read_" + block.suffix},
        {"$WRITE", "intel_sub_group_media_block_write_" + block.suffix}};
    declarations += fill(
        "$T OVERLOAD $READ(int2, int, int, read_write image2d_t); void OVERLOAD $WRITE(int2, int, int, $T, read_write "
        "image2d_t);",
        words);
    body += fill("$WRITE(at, 4, 16, $READ(at, 4, 16, i), i);", words);
  }
  const Function f = Function::unrunnable("Neither runtime has cl_intel_media_block_io",
                                          declarations + "void f(read_write image2d_t i, int2 at) {" + body + "}");
  const std::vector<Instruction> reads = f.all(OpSubgroupImageMediaBlockReadINTEL);
  const std::vector<Instruction> writes = f.all(OpSubgroupImageMediaBlockWriteINTEL);
  ASSERT_EQ(reads.size(), blockTypes().size() + 1);
  ASSERT_EQ(writes.size(), reads.size());
  for (std::size_t index = 0; index < reads.size(); ++index) {
    const Instruction& read = reads[index];
    EXPECT_EQ(read.operands, (Words{f.parameter(0), f.parameter(1), read[2], read[3]}));
    EXPECT_EQ(f.constant(read[2]), 4U);
    EXPECT_EQ(f.constant(read[3]), 16U);
    EXPECT_EQ(writes[index].operands, (Words{read[0], read[1], read[2], read[3], read.result}));
  }
  EXPECT_EQ(f.extensions(), std::vector<std::string>{"SPV_INTEL_media_block_io"});
}

}  // namespace
}  // namespace ocl2spv::test
