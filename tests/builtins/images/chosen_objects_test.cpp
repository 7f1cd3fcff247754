// Images and samplers that are chosen at run time. Each work-item makes its own choice, by its id %i.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "fixture.h"
#include "harness/module_view.h"
#include "harness/translate.h"
#include "images.h"

namespace ocl2spv::test {
namespace {

using std::to_string;
using testing::ElementsAre;

/// Two texels: `value` and 100 more.
Image imageOf(float value) {
  std::vector<float> texels(4, value);
  texels.insert(texels.end(), 4, value + 100);
  return {{.type = "image2d_t", .object = CL_MEM_OBJECT_IMAGE2D, .extents = {2, 1, 1}}, CL_FLOAT, buffer(texels).bytes};
}

/// At x = 2.25 the samplers give the second texel, zero, and the first texel.
std::string moduleWith(const std::string& body, const std::string& helpers = "") {
  return fill(R"(
    declare spir_func i64 @_Z13get_global_idj(i32)
    declare spir_func void @_Z7barrierj(i32)
    declare spir_func $SAMPLER @__translate_sampler_initializer(i32)
    declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_roDv2_i($IMAGE, <2 x i32>)
    declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f($IMAGE, $SAMPLER, <2 x float>)
    )" + helpers + R"(
    define spir_kernel void @k(ptr addrspace(1) %out, $IMAGE %a, $IMAGE %b, $IMAGE %c) {
    entry:
      %id = call spir_func i64 @_Z13get_global_idj(i32 0)
      %i = trunc i64 %id to i32
      %odd = trunc i32 %i to i1
      %high = icmp ugt i32 %i, 1
      )" + body + R"(
      %lane = extractelement <4 x float> %texel, i32 0
      %own = getelementptr float, ptr addrspace(1) %out, i64 %id
      store float %lane, ptr addrspace(1) %own
      ret void
    })",
              {{"$READ(", "call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_roDv2_i($IMAGE "},
               {"$SAMPLE(", "call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f($IMAGE "},
               {"$FIRST", "<2 x i32> zeroinitializer"},
               {"$BEYOND", "<2 x float> <float 2.25, float 0.5>"},
               {"$LITERAL(", "call spir_func $SAMPLER @__translate_sampler_initializer(i32 "},
               {"$EDGE", "18"},
               {"$BORDER", "20"},
               {"$REPEAT", "23"},
               {"$SAMPLER", R"(target("spirv.Sampler"))"},
               {"$IMAGE", R"(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))"}});
}

void expectNoChosenObject(const Words& module) {
  const ModuleView view(module);
  for (const spv::Op op : {spv::Op::OpPhi, spv::Op::OpSelect}) {
    for (const Instruction& choice : view.all(op)) {
      EXPECT_THAT(
          view.definition(choice.type).op,
          testing::Not(testing::AnyOf(spv::Op::OpTypeImage, spv::Op::OpTypeSampler, spv::Op::OpTypeSampledImage)));
    }
  }
}

/// The images hold 1, 2 and 4.
std::vector<float> run(const std::string& ir, const Options& options = {}) {
  const Words module = translateIr(ir, options);
  expectNoChosenObject(module);
  const Image a = imageOf(1);
  const Image b = imageOf(2);
  const Image c = imageOf(4);
  std::vector<float> out(4);
  Program::fromSpirv(module, "-cl-std=CL3.0")
      .run("k", {.global = {4}, .local = {4}}, {buffer(out), a.argument(), b.argument(), c.argument()});
  return out;
}

constexpr const char* kNestedSelects = R"(
    %inner = select i1 %odd, $IMAGE %b, $IMAGE %a
    %image = select i1 %high, $IMAGE %c, $IMAGE %inner
)";

TEST(ChosenObjects, InNestedSelects) {
  EXPECT_THAT(run(moduleWith(std::string(kNestedSelects) + "%texel = $READ(%image, $FIRST)")), ElementsAre(1, 2, 4, 4));
}

TEST(ChosenObjects, ThatALoopSwaps) {
  EXPECT_THAT(run(moduleWith(R"(
      br label %loop
    loop:
      %turn = phi i32 [0, %entry], [%next, %loop]
      %front = phi $IMAGE [%a, %entry], [%back, %loop]
      %back = phi $IMAGE [%c, %entry], [%front, %loop]
      %sum = phi <4 x float> [zeroinitializer, %entry], [%texel, %loop]
      %read = $READ(%front, $FIRST)
      %texel = fadd <4 x float> %sum, %read
      %next = add i32 %turn, 1
      %again = icmp ult i32 %turn, %i
      br i1 %again, label %loop, label %end
    end:)")),
              ElementsAre(1, 5, 6, 10));
}

TEST(ChosenObjects, BothInOneRead) {
  EXPECT_THAT(run(moduleWith(R"(
      %image = select i1 %high, $IMAGE %b, $IMAGE %a
      br i1 %odd, label %repeating, label %clamping
    repeating:
      %repeat = $LITERAL($REPEAT)
      br label %join
    clamping:
      %edge = $LITERAL($EDGE)
      br label %join
    join:
      %sampler = phi $SAMPLER [%repeat, %repeating], [%edge, %clamping]
      %texel = $SAMPLE(%image, $SAMPLER %sampler, $BEYOND))")),
              ElementsAre(101, 1, 102, 2));
}

TEST(ChosenObjects, FromSelectedBitsTakeOnlyThoseSamplers) {
  const std::string ir = moduleWith(R"(
      %inner = select i1 %odd, i32 $BORDER, i32 $EDGE
      %bits = select i1 %high, i32 $REPEAT, i32 %inner
      %sampler = $LITERAL(%bits)
      %texel = $SAMPLE(%a, $SAMPLER %sampler, $BEYOND))");
  EXPECT_THAT(run(ir), ElementsAre(101, 0, 1, 1));
  if (Device::current().isVulkan()) return;
  EXPECT_EQ(ModuleView(translateIr(ir)).count(spv::Op::OpConstantSampler), 3);
}

TEST(ChosenObjects, FromComputedBits) {
  EXPECT_THAT(run(moduleWith(R"(
      %shift = mul i32 %i, 8
      %bits = lshr i32 u0x12171412, %shift
      %sampler = $LITERAL(%bits)
      %texel = $SAMPLE(%a, $SAMPLER %sampler, $BEYOND))")),
              ElementsAre(101, 0, 1, 101));
}

TEST(ChosenObjects, InVariablesAndArrays) {
  EXPECT_THAT(run(moduleWith(R"(
      %variable = alloca $IMAGE
      %array = alloca [2 x $IMAGE]
      store $IMAGE %a, ptr %variable
      br i1 %odd, label %assign, label %join
    assign:
      store $IMAGE %b, ptr %variable
      br label %join
    join:
      %held = load $IMAGE, ptr %variable
      store $IMAGE %held, ptr %array
      %second = getelementptr [2 x $IMAGE], ptr %array, i32 0, i32 1
      store $IMAGE %c, ptr %second
      %index = zext i1 %high to i32
      %element = getelementptr $IMAGE, ptr %array, i32 %index
      %image = load $IMAGE, ptr %element
      %texel = $READ(%image, $FIRST))")),
              ElementsAre(1, 2, 4, 4));
}

TEST(ChosenObjects, PassedToAHelperWithABarrier) {
  const std::string ir = moduleWith(std::string(kNestedSelects) + R"(
      %chosen = call spir_func <4 x float> @read($IMAGE %image)
      %fixed = call spir_func <4 x float> @read($IMAGE %b)
      %texel = fmul <4 x float> %chosen, %fixed)",
                                    R"(
    define spir_func <4 x float> @read($IMAGE %image) noinline {
      %variable = alloca $IMAGE
      store $IMAGE %image, ptr %variable
      call spir_func void @_Z7barrierj(i32 1)
      %held = load $IMAGE, ptr %variable
      %texel = $READ(%held, $FIRST)
      ret <4 x float> %texel
    })");
  EXPECT_THAT(run(ir), ElementsAre(2, 4, 8, 8));
  if (Device::current().isVulkan()) return;
  EXPECT_EQ(ModuleView(translateIr(ir)).count(spv::Op::OpFunctionCall), 2);
  EXPECT_THAT(run(ir, {.library = true}), ElementsAre(2, 4, 8, 8));
}

TEST(ChosenObjects, ReturnedByHelpers) {
  const std::string ir = moduleWith(R"(
      %image = call spir_func $IMAGE @outer(i1 %odd, $IMAGE %a, $IMAGE %c)
      %sampler = call spir_func $SAMPLER @sampler(i1 %high)
      %texel = $SAMPLE(%image, $SAMPLER %sampler, $BEYOND))",
                                    R"(
    define spir_func $IMAGE @outer(i1 %flag, $IMAGE %x, $IMAGE %y) noinline {
      %image = call spir_func $IMAGE @inner($IMAGE %y, $IMAGE %x, i1 %flag)
      ret $IMAGE %image
    }
    define internal spir_func $IMAGE @inner($IMAGE %x, $IMAGE %y, i1 %flag) noinline {
      %image = select i1 %flag, $IMAGE %x, $IMAGE %y
      ret $IMAGE %image
    }
    define internal spir_func $SAMPLER @sampler(i1 %flag) noinline {
      %edge = $LITERAL($EDGE)
      %repeat = $LITERAL($REPEAT)
      br i1 %flag, label %yes, label %no
    yes:
      ret $SAMPLER %repeat
    no:
      ret $SAMPLER %edge
    })");
  EXPECT_THAT(run(ir), ElementsAre(101, 104, 1, 4));
  if (Device::current().isVulkan()) return;  // It has no libraries.
  const Words library = translateIr(ir, {.library = true});
  expectNoChosenObject(library);
  EXPECT_THAT(ModuleView(library).exports(), testing::Contains("outer"));
}

/// Each helper passes eight images to the next, each chosen between two neighbours; the last reads the first image.
std::string chainOfChoices(int depth) {
  constexpr int kImages = 8;
  std::string parameters = "i1 %flag";
  std::string choices;
  std::string arguments = "i1 %flag";
  for (int image = 0; image < kImages; ++image) {
    const std::string name = to_string(image);
    parameters += ", $IMAGE %p" + name;
    choices +=
        "%q" + name + " = select i1 %flag, $IMAGE %p" + to_string((image + 1) % kImages) + ", $IMAGE %p" + name + "\n";
    arguments += ", $IMAGE %q" + name;
  }
  std::string helpers;
  for (int level = 0; level <= depth; ++level) {
    helpers += "define internal spir_func <4 x float> @f" + to_string(level) + "(" + parameters + ") noinline {\n" +
               (level == depth ? "%texel = $READ(%p0, $FIRST)"
                               : choices + "%texel = call spir_func <4 x float> @f" + to_string(level + 1) + "(" +
                                     arguments + ")") +
               "\nret <4 x float> %texel }\n";
  }
  return moduleWith(
      "%texel = call spir_func <4 x float> @f0(i1 %odd, $IMAGE %a, $IMAGE %b, $IMAGE %b, $IMAGE %c, "
      "$IMAGE %b, $IMAGE %b, $IMAGE %b, $IMAGE %b)",
      helpers);
}

TEST(ChosenObjects, ManyInEachCallOfAChainGrowLinearly) {
  EXPECT_THAT(run(chainOfChoices(3)), ElementsAre(1, 4, 1, 4));
  EXPECT_LT(translateIr(chainOfChoices(40)).size(), 3 * translateIr(chainOfChoices(20)).size());
}

TEST(ChosenObjects, InManyCallsOfOneBuiltin) {
  std::string source = "kernel void k(read_only image2d_t image, sampler_t sampler, global float4* out) {";
  for (int turn = 0; turn < 300; ++turn) source += "*out++ = read_imagef(image, sampler, (int2)0);";
  EXPECT_EQ(ModuleView(translateSource(source + "}", {.flags = "-O0"})).count(spv::Op::OpImageSampleExplicitLod), 300);
}

TEST(ChosenObjects, JoinedBySpelledSampledImage) {
  EXPECT_THAT(run(fill(moduleWith(std::string(kNestedSelects) + R"(
      %edge = $LITERAL($EDGE)
      %both = call spir_func $BOTH @__spirv_SampledImage($IMAGE %image, $SAMPLER %edge)
      %other = $READ(%inner, $FIRST)
      %sampled = call spir_func <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4($BOTH %both, $BEYOND, i32 2, float 0.0)
      %texel = fadd <4 x float> %sampled, %other)",
                                  R"(
    declare spir_func $BOTH @__spirv_SampledImage($IMAGE, $SAMPLER)
    declare spir_func <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4($BOTH, <2 x float>, i32, float))"),
                       {{"$BOTH", R"(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0))"}})),
              ElementsAre(102, 104, 105, 106));
}

TEST(ChosenObjects, FromAStructGoThroughAVariable) {
  SKIP_ON_VULKAN("an image in a struct is refused");
  if (Device::current().isMesa()) GTEST_SKIP() << "Mesa cannot keep an image in a struct";
  EXPECT_THAT(run(moduleWith(R"(
      %record = alloca {$IMAGE, i32}
      store $IMAGE %b, ptr %record
      %held = load $IMAGE, ptr %record
      %inner = select i1 %odd, $IMAGE %held, $IMAGE %a
      br i1 %high, label %other, label %join
    other:
      br label %join
    join:
      %image = phi $IMAGE [%inner, %entry], [%c, %other]
      %texel = $READ(%image, $FIRST))")),
              ElementsAre(1, 2, 4, 4));
}

TEST(ChosenObjects, InTheBranchesOfAHelperThatAsksNotToBeInlined) {
  EXPECT_THAT(run(compile(R"(
      __attribute__((noinline)) float either(int i, image2d_t x, image2d_t y) {
        return i % 2 ? read_imagef(x, (int2)0).x : read_imagef(y, (int2)(1, 0)).y;
      }
      kernel void k(global float* out, image2d_t a, image2d_t b, image2d_t c) {
        out[get_global_id(0)] = either(get_global_id(0), a, c);
      })")),
              ElementsAre(104, 1, 104, 1));
}

TEST(ChosenObjects, ThatOldClangMerges) {
  for (const char* flags : {"-O2", "-O2 -g", "-O0"}) {
    EXPECT_THAT(run(compile(R"(
      constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
      constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
      kernel void k(global float* out, image2d_t a, image2d_t b, image2d_t c) {
        const float2 beyond = (float2)(2.25f, 0.5f);
        float4 texel;
        switch (get_global_id(0)) {
          case 0: texel = read_imagef(a, edge, beyond); break;
          case 1: texel = read_imagef(b, repeat, beyond); break;
          default: texel = read_imagef(c, edge, beyond);
        }
        out[get_global_id(0)] = texel.x;
      })",
                            {.version = 14, .flags = flags})),
                ElementsAre(101, 2, 104, 104))
        << flags;
  }
}

}  // namespace
}  // namespace ocl2spv::test
