#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "harness/translate.h"
#include "sources.h"

namespace ocl2spv::test {
namespace {

/// A library with one function that passes its parameters on to a builtin that it declares itself.
std::string callTo(const std::string& name, const std::string& result, const std::string& parameters,
                   const std::string& arguments) {
  const std::string source = fill("$R OVERLOAD $NAME($P); $R f($P) { return $NAME($A); }",
                                  {{"$R", result}, {"$NAME", name}, {"$P", parameters}, {"$A", arguments}});
  return compile(spelled(Spelling::OpenClC, "", source), {.flags = "-O0"});
}

void expectMisfit(const std::string& name, const std::string& result, const std::string& parameters,
                  const std::string& arguments) {
  SCOPED_TRACE(name + "(" + parameters + ")");
  expectRefusal(callTo(name, result, parameters, arguments), Code::BuiltinSignature, {name});
}

TEST(ObjectRefusals, SignatureMustSuitTheImage) {
  expectMisfit("read_imagef", "float4", "write_only image2d_t a, int2 b", "a, b");
  expectMisfit("read_imagef", "float4", "image3d_t a, int2 b", "a, b");
  expectMisfit("read_imagef", "float4", "image2d_msaa_t a, int2 b", "a, b");
  expectMisfit("read_imagef", "float4", "image1d_buffer_t a, sampler_t b, int c", "a, b, c");
  expectMisfit("read_imagei", "int", "image2d_depth_t a, int2 b", "a, b");
  expectMisfit("write_imagef", "void", "read_only image2d_t a, int2 b, float4 c", "a, b, c");
  expectMisfit("write_imagei", "void", "write_only image2d_t a, int2 b, uint4 c", "a, b, c");
  expectMisfit("get_image_depth", "int", "image2d_t a", "a");
  expectMisfit("get_image_array_size", "size_t", "image3d_t a", "a");
  expectMisfit("__spirv_ImageQuerySize", "int4", "image2d_t a", "a");
  expectMisfit("intel_sub_group_media_block_read_us", "uint", "int2 a, int b, int c, image2d_t d", "a, b, c, d");
}

TEST(ObjectRefusals, CopyNeedsOneTypeAndTwoSpaces) {
  expectMisfit("async_work_group_copy", "event_t", "local int* a, global short* b, size_t c, event_t d", "a, b, c, d");
  expectMisfit("async_work_group_copy", "event_t", "global int* a, global int* b, size_t c, event_t d", "a, b, c, d");
  expectRefusal(callTo("__spirv_GroupWaitEvents", "void", "int a, int b, event_t* c", "3, b, c"),
                Code::UnsupportedConstruct, {"scope Workgroup"});
}

TEST(ObjectRefusals, PipeMustBeOfTheRightEnd) {
  expectMisfit("__spirv_ReadPipe", "int", "write_only pipe int a, void* b, int c, int d", "a, b, c, d");
}

TEST(ObjectRefusals, ScopeMustBeOneThatOpenClAllows) {
  expectRefusal(callTo("__spirv_ReadClockKHR", "ulong", "int a", "4"), Code::BuiltinSignature, {"scope 4"});
  expectRefusal(callTo("__spirv_GroupReserveReadPipePackets", "reserve_id_t", "int a, pipe int b, int c, int d, int e",
                       "1, b, c, d, e"),
                Code::BuiltinSignature, {"scope 1"});
}

TEST(ObjectRefusals, OperandsThatMustBeKnown) {
  const std::string read = "image2d_t a, int2 b, int c, int d";
  expectRefusal(callTo("__spirv_ImageRead", "float4", read, "a, b, c, d"), Code::BuiltinSignature,
                {"must be a constant"});
  expectRefusal(callTo("__spirv_ImageRead", "float4", read, "a, b, 8, d"), Code::BuiltinSignature,
                {"mask of image operands, 8,"});
  expectRefusal(callTo("__spirv_GenericCastToPtrExplicit_ToLocal", "local void*", "void* a, int b", "a, 5"),
                Code::BuiltinSignature, {"storage class"});
  expectRefusal(callTo("__translate_sampler_initializer", "void", "int a", "a"), Code::BuiltinSignature,
                {"no overload"});
  expectRefusal(compile("float4 f(image1d_t i) { const sampler_t s = 0x1e; return read_imagef(i, s, 0); }"),
                Code::BuiltinSignature, {"addressing mode"});
}

TEST(ObjectRefusals, EachLocalParameterNeedsASize) {
  expectRefusal(R"(
    declare spir_func i32 @__enqueue_kernel_varargs(target("spirv.Queue"), i32, ptr, ptr, ptr addrspace(4), i32, ptr)
    define spir_kernel void @block(ptr addrspace(4) %literal, ptr addrspace(3) %memory) { ret void }
    define spir_kernel void @k(target("spirv.Queue") %queue) {
      call spir_func i32 @__enqueue_kernel_varargs(target("spirv.Queue") %queue, i32 0, ptr null, ptr @block, ptr addrspace(4) null, i32 2000000000, ptr null)
      ret void
    })",
                Code::BuiltinSignature, {"2000000000 local sizes"});
}

TEST(ObjectRefusals, SampledImageCannotBeReturned) {
  expectRefusal(fill(R"(
    declare spir_func $SAMPLED @__spirv_SampledImage($IMAGE, target("spirv.Sampler"))
    define spir_func $SAMPLED @make($IMAGE %image, target("spirv.Sampler") %sampler) {
      %sampled = call spir_func $SAMPLED @__spirv_SampledImage($IMAGE %image, target("spirv.Sampler") %sampler)
      ret $SAMPLED %sampled
    })",
                     {{"$SAMPLED", R"(target("spirv.SampledImage", void, 2, 0, 0, 0, 0, 0, 0))"},
                      {"$IMAGE", R"(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0))"}}),
                Code::UnsupportedConstruct, {"make", "__spirv_SampledImage"});
}

TEST(ObjectRefusals, DeviceMustHaveWhatNoCapabilityShows) {
  Options options;
  options.target.device = DeviceProfile{.addressBits = 64, .features = {"__opencl_c_images", "__opencl_c_int64"}};
  options.target.usesFallbacks = false;
  const std::pair<const char*, const char*> cases[]{
      {"float4 f(image1d_t i, sampler_t s) { return read_imagef(i, s, 0.f, 1.f); }", "cl_khr_mipmap_image"},
      {"void f(write_only image1d_t i) { write_imagef(i, 0, 1, (float4)0); }", "cl_khr_mipmap_image_writes"},
      {"void f(write_only image3d_t i) { write_imagef(i, (int4)0, (float4)0); }", "3d_image_writes"},
      {"int f(image2d_depth_t i) { return get_image_width(i); }", "cl_khr_depth_images"},
      {"int f(image2d_msaa_t i) { return get_image_width(i); }", "cl_khr_gl_msaa_sharing"},
      {"uint f(void) { return get_sub_group_id(); }", "subgroups"},
  };
  for (const auto& [source, feature] : cases)
    expectRefusal(compile(source), Code::TargetLacksFeature, {feature}, options);
  translateSource("float4 f(image1d_t i, sampler_t s) { return read_imagef(i, s, 0.f); }", {}, options);
}

}  // namespace
}  // namespace ocl2spv::test
