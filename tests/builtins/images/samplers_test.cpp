#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "fixture.h"
#include "images.h"

namespace ocl2spv::test {
namespace {

constexpr int kWidth = 4;
constexpr std::array<float, kWidth> kRow{10, 20, 40, 80};

Image rowImage(float scale = 1) {
  std::vector<float> texels;
  for (const float value : kRow) texels.insert(texels.end(), 4, value * scale);
  return {{.type = "image2d_t", .object = CL_MEM_OBJECT_IMAGE2D, .extents = {kWidth, 1, 1}},
          CL_FLOAT,
          buffer(texels).bytes};
}

struct Sampler {
  std::string addressingName;
  cl_addressing_mode addressing;
  bool isNormalized;
  bool isLinear;

  [[nodiscard]] float texel(int x) const {
    const auto wrapped = [x](int period) { return (x % period + period) % period; };
    switch (addressing) {
      case CL_ADDRESS_CLAMP: return x >= 0 && x < kWidth ? kRow.at(x) : 0;
      case CL_ADDRESS_REPEAT: return kRow.at(wrapped(kWidth));
      case CL_ADDRESS_MIRRORED_REPEAT:
        return kRow.at(std::min(wrapped(2 * kWidth), 2 * kWidth - 1 - wrapped(2 * kWidth)));
      default: return kRow.at(std::clamp(x, 0, kWidth - 1));
    }
  }

  /// `x` counts texels.
  [[nodiscard]] float sample(float x) const {
    if (!isLinear) return texel(static_cast<int>(std::floor(x)));
    const float left = std::floor(x - 0.5F);
    return std::lerp(texel(static_cast<int>(left)), texel(static_cast<int>(left) + 1), x - 0.5F - left);
  }

  [[nodiscard]] std::string literal() const {
    return addressingName + (isNormalized ? " | CLK_NORMALIZED_COORDS_TRUE" : "") +
           (isLinear ? " | CLK_FILTER_LINEAR" : " | CLK_FILTER_NEAREST");
  }

  [[nodiscard]] Owned<cl_sampler> create() const {
    const auto properties = std::to_array<cl_sampler_properties>(
        {CL_SAMPLER_NORMALIZED_COORDS, isNormalized, CL_SAMPLER_ADDRESSING_MODE, addressing, CL_SAMPLER_FILTER_MODE,
         static_cast<cl_filter_mode>(isLinear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST), 0});
    cl_int status = CL_SUCCESS;
    cl_sampler sampler = clCreateSamplerWithProperties(Device::current().context(), properties.data(), &status);
    check(status, "clCreateSamplerWithProperties");
    return {sampler, clReleaseSampler};
  }
};

std::vector<Sampler> allSamplers() {
  std::vector<Sampler> samplers;
  for (const bool isLinear : {false, true}) {
    for (const bool isNormalized : {false, true}) {
      samplers.push_back({"CLK_ADDRESS_NONE", CL_ADDRESS_NONE, isNormalized, isLinear});
      samplers.push_back({"CLK_ADDRESS_CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE, isNormalized, isLinear});
      samplers.push_back({"CLK_ADDRESS_CLAMP", CL_ADDRESS_CLAMP, isNormalized, isLinear});
    }
    samplers.push_back({"CLK_ADDRESS_REPEAT", CL_ADDRESS_REPEAT, true, isLinear});
    samplers.push_back({"CLK_ADDRESS_MIRRORED_REPEAT", CL_ADDRESS_MIRRORED_REPEAT, true, isLinear});
  }
  return samplers;
}

TEST(Samplers, EveryLiteralAndPassedSamplerAddressesAndFilters) {
  const std::vector<Sampler> samplers = allSamplers();
  const std::vector<float> inside{0.75F, 1.25F, 2.75F, 3.25F};
  const std::vector<float> anywhere{-2.75F, 1.25F, 4.25F, 6.75F};
  std::string source = R"(
    __attribute__((noinline)) float pick(image2d_t image, sampler_t sampler, float x) {
      return read_imagef(image, sampler, (float2)(x, 0.5f)).x;
    }
    kernel void k(global float* out, global const float* x, image2d_t image $PARAMETERS) {
      out += 2 * get_global_id(0);
      x += get_global_id(0);)";
  std::string parameters;
  std::vector<float> coordinates;
  std::vector<float> expected;
  std::vector<Owned<cl_sampler>> objects;
  for (const Sampler& sampler : samplers) {
    const std::string name = "passed" + std::to_string(objects.size());
    parameters += ", sampler_t " + name;
    source += "out[0] = pick(image, " + sampler.literal() + ", *x); out[1] = pick(image, " + name +
              ", *x); out += 8; x += 4;\n";
    objects.push_back(sampler.create());
    for (const float x : sampler.addressing == CL_ADDRESS_NONE ? inside : anywhere) {
      coordinates.push_back(sampler.isNormalized ? x / kWidth : x);
      expected.insert(expected.end(), 2, sampler.sample(x));
    }
  }
  const Image image = rowImage();
  std::vector<float> out(expected.size());
  std::vector<Argument> arguments{buffer(out), buffer(coordinates), image.argument()};
  for (const Owned<cl_sampler>& object : objects) arguments.push_back(scalar(object.get()));
  buildSource(fill(source, {{"$PARAMETERS", parameters}}) + "}").run("k", {.global = {4}, .local = {2}}, arguments);
  for (std::size_t index = 0; index < out.size(); ++index) {
    EXPECT_NEAR(out[index], expected[index], 0.01) << samplers[index / 8].literal() << ", value " << index % 8;
  }
}

TEST(Samplers, ReadsThatAnOptimiserMergedKeepTheirImageAndSampler) {
  const Program program = buildSource(R"(
    kernel void k(global float4* data, image2d_t first, image2d_t second) {
      global float4* own = data + get_global_id(0);
      if (own->z > 0) {
        *own = read_imagef(first, CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, own->xy);
      } else {
        *own = read_imagef(second, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST, own->xy);
      }
    })",
                                      {.version = 14});
  const Image first = rowImage();
  const Image second = rowImage(-1);
  std::vector<float> data{3.75F, 0.5F, 1, 0, 1.375F, 0.5F, -1, 0};
  program.run("k", {.global = {2}}, {buffer(data), first.argument(), second.argument()});
  EXPECT_NEAR(data[0], 0.75 * kRow[3], 0.01);
  EXPECT_EQ(data[4], -kRow[1]);
}

TEST(Samplers, SpelledSampledImageIsUsedAtOnceInAnotherBlockAndFromAVariable) {
  const std::string ir =
      fill(R"(
    declare spir_func $SAMPLED @_Z20__spirv_SampledImage14ocl_image2d_ro11ocl_sampler($IMAGE, target("spirv.Sampler"))
    declare spir_func <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4($SAMPLED, <2 x float>, i32, float)
    define spir_kernel void @k(ptr addrspace(1) %out, $IMAGE %image, target("spirv.Sampler") %sampler) {
      %variable = alloca $SAMPLED
      %address = addrspacecast ptr %variable to ptr addrspace(4)
      %sampled = call spir_func $SAMPLED @_Z20__spirv_SampledImage14ocl_image2d_ro11ocl_sampler($IMAGE %image, target("spirv.Sampler") %sampler)
      store $SAMPLED %sampled, ptr addrspace(4) %address
      %first = $SAMPLE %sampled, <2 x float> <float 0.75, float 0.5>, i32 2, float 0.0)
      br label %next
    next:
      %second = $SAMPLE %sampled, <2 x float> <float 1.75, float 0.5>, i32 2, float 0.0)
      %loaded = load $SAMPLED, ptr addrspace(4) %address
      %third = $SAMPLE %loaded, <2 x float> <float 3.75, float 0.5>, i32 2, float 0.0)
      %two = shufflevector <4 x float> %first, <4 x float> %second, <4 x i32> <i32 0, i32 4, i32 0, i32 0>
      %three = shufflevector <4 x float> %two, <4 x float> %third, <4 x i32> <i32 0, i32 1, i32 4, i32 4>
      store <4 x float> %three, ptr addrspace(1) %out
      ret void
    })",
           {{"$SAMPLE ", "call spir_func <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4($SAMPLED "},
            {"$SAMPLED", R"(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0))"},
            {"$IMAGE", R"(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))"}});
  const Sampler linear{"", CL_ADDRESS_CLAMP, false, true};
  const Owned<cl_sampler> sampler = linear.create();
  const Image image = rowImage();
  std::vector<float> out(4);
  buildIr(ir).run("k", {}, {buffer(out), image.argument(), scalar(sampler.get())});
  EXPECT_NEAR(out[0], linear.sample(0.75F), 0.01);
  EXPECT_NEAR(out[1], linear.sample(1.75F), 0.01);
  EXPECT_NEAR(out[2], linear.sample(3.75F), 0.01);
}

}  // namespace
}  // namespace ocl2spv::test
