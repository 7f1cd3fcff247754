// Clang 19 is the reference for the types that older clangs' pointers must become.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <string>

#include "comparing_handles.h"
#include "harness/translate.h"
#include "input/object_types.h"
#include "reading.h"

namespace ocl2spv::test {
namespace {

using testing::HasSubstr;

std::string spell(const llvm::Type* type) {
  std::string text;
  if (type) llvm::raw_string_ostream(text) << *type;
  return text;
}

std::map<std::string, std::string> signatures(const std::string& file) {
  const Reading reading({file}, {.library = true});
  std::map<std::string, std::string> types;
  for (const llvm::Function& function : *reading.program().module) {
    if (!function.isIntrinsic()) types[function.getName().str()] = spell(function.getFunctionType());
  }
  return types;
}

std::string everyImage() {
  std::string source = "#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable\n";
  for (const std::string shape : {"1d", "1d_array", "1d_buffer", "2d", "2d_array", "2d_depth", "2d_array_depth",
                                  "2d_msaa", "2d_array_msaa", "2d_msaa_depth", "2d_array_msaa_depth", "3d"}) {
    const std::string type = " image" + shape + "_t ";
    source += "kernel void k" + shape + "(read_only" + type + "a, write_only" + type + "b, read_write" + type +
              "c, global int* out) { *out = get_image_width(a); }\n";
  }
  return source;
}

const std::string kHandles = R"(
  constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
  __attribute__((noinline)) float4 fetch(read_only image2d_t image, sampler_t sampler) { return read_imagef(image, sampler, (int2)0); }
  __attribute__((noinline)) event_t start(local int* to, global int* from, event_t after) { return async_work_group_copy(to, from, 4, after); }
  kernel void sample(read_only image2d_t image, sampler_t sampler, global float4* out) { *out = fetch(image, sampler) + fetch(image, nearest); }
  kernel void copy(local int* to, global int* from) {
    event_t events[2];
    for (int i = 0; i < from[0]; ++i) events[i] = start(to, from, 0);
    wait_group_events(2, events);
  }
  kernel void relay(read_only pipe int in, write_only pipe int out, global int* p) {
    reserve_id_t id = CLK_NULL_RESERVE_ID;
    if (*p) id = work_group_reserve_read_pipe(in, 2);
    if (is_valid_reserve_id(id)) { read_pipe(in, id, 0, p); work_group_commit_read_pipe(in, id); }
    p[1] = write_pipe(out, p) + get_pipe_num_packets(in);
  }
  kernel void launch(global int* p, queue_t given, read_only image2d_t image) {
    queue_t queue = given;
    if (*p) queue = get_default_queue();
    clk_event_t done = CLK_NULL_EVENT;
    if (!SAME(queue, CLK_NULL_QUEUE)) enqueue_kernel(queue, 0, ndrange_1D(1), 0, 0, &done, ^{ *p = get_image_width(image); });
    if (!SAME(done, CLK_NULL_EVENT)) release_event(done);
  })";

TEST(Objects, OldPointersBecomeTheTypesOfANewerClang) {
  for (const std::string& source : {everyImage(), kHandles}) {
    for (const std::string level : {"-O0", "-O2"}) {
      const auto expected = signatures(compile(source, comparingHandles({.version = 19, .flags = level})));
      const std::string typed = compile(source, comparingHandles({.version = 14, .flags = level}));
      EXPECT_EQ(signatures(typed), expected) << level;
      // As text the pointees are lost, as they are in the bitcode of clang 15 and 16.
      EXPECT_EQ(signatures(compile(source, comparingHandles({.version = 14, .flags = level + " -S"}))), expected)
          << level;
    }
  }
}

TEST(Objects, HandlesOfOldClangsTranslate) {
  for (const int version : {14, 19}) {
    for (const std::string flags : {"-O0", "-O2", "-O2 -g"})
      translateSource(kHandles, comparingHandles({.version = version, .flags = flags}));
  }
  translateSource(kHandles, comparingHandles({.version = 14, .triple = "spir"}));
}

TEST(Objects, AnUnusedParameterOfAnExportKeepsItsType) {
  const Reading reading({compile("void f(write_only image3d_t image, clk_event_t event) {}", {.version = 14})});
  EXPECT_EQ(spell(reading.function("f").getFunctionType()),
            R"(void (target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 1), target("spirv.DeviceEvent")))");
}

TEST(Objects, KnowsTheStructsOfSycl) {
  llvm::LLVMContext context;
  const auto typeOf = [&](const char* name) { return spell(input::objectTypeOfStruct(name, context)); };
  EXPECT_EQ(typeOf("spirv.Image._void_1_0_1_0_0_0_2"), R"(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 2))");
  EXPECT_EQ(typeOf("spirv.SampledImage._half_2_0_0_0_0_0_0.7"),
            R"(target("spirv.SampledImage", half, 2, 0, 0, 0, 0, 0, 0))");
  EXPECT_EQ(typeOf("spirv.Pipe._1"), R"(target("spirv.Pipe", 1))");
  EXPECT_EQ(typeOf("spirv.Event.0"), R"(target("spirv.Event"))");
  for (const char* other :
       {"spirv.Image._void_1", "spirv.Pipe._x", "spirv.Other", "opencl.image4d_ro_t", "struct.event_t"}) {
    EXPECT_EQ(typeOf(other), "") << other;
  }
}

TEST(Objects, AValueUsedAsBothPointerAndObjectStaysValid) {
  const Reading reading({spir64(R"(
    declare spir_func ptr @_Z17create_user_eventv()
    declare spir_func void @_Z13release_event12ocl_clkevent(ptr nonnull)
    define spir_func i64 @f(i32 %choice, i64 %bits) {
    entry:
      %made = call spir_func nonnull ptr @_Z17create_user_eventv()
      %forged = inttoptr i64 %bits to ptr
      switch i32 %choice, label %other [i32 0, label %join  i32 1, label %join]
    other:
      br label %join
    join:
      %event = phi ptr [%forged, %entry], [%forged, %entry], [%made, %other]
      call spir_func void @_Z13release_event12ocl_clkevent(ptr nonnull %event)
      %number = ptrtoint ptr %event to i64
      ret i64 %number
    })")});
  EXPECT_THAT(reading.text(), HasSubstr(R"(phi target("spirv.DeviceEvent"))"));
}

}  // namespace
}  // namespace ocl2spv::test
