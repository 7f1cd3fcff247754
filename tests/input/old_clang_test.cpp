// Runs what the input stage rewrites: the object types of clang 14, and the casts and comparisons of handles.
#include <gtest/gtest.h>

#include <numeric>
#include <string>
#include <vector>

#include "comparing_handles.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

const std::vector<Clang> kOldClangs = {{.version = 14, .flags = "-O0"}, {.version = 14}, {.version = 19}};

TEST(OldClang, ImagesSamplersAndEventsKeepTheirValues) {
  const std::string source = R"(
    constant sampler_t edge = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
    __attribute__((noinline)) int fetch(read_only image2d_t image, sampler_t sampler, int x) {
      return read_imagei(image, sampler, (int2)(x, 0)).y;
    }
    kernel void k(read_only image2d_t image, sampler_t border, global const int* in, global int* out) {
      local int staged[4];
      event_t events[2];
      for (int i = 0; i < 2; ++i) events[i] = async_work_group_copy(staged + 2 * i, in + 2 - 2 * i, 2, 0);
      wait_group_events(2, events);
      for (int i = 0; i < 4; ++i) out[i] = staged[i];
      out[4] = fetch(image, edge, 9);
      out[5] = fetch(image, border, 9);
      out[6] = fetch(image, border, 0);
    })";
  std::vector<int> texels(8);
  std::iota(texels.begin(), texels.end(), 100);
  const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 1};
  cl_context context = Device::current().context();
  const Owned<cl_mem> image(
      clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, texels.data(), nullptr),
      clReleaseMemObject);
  const cl_sampler_properties clamp[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, CL_SAMPLER_ADDRESSING_MODE,
                                         CL_ADDRESS_CLAMP, 0};
  const Owned<cl_sampler> sampler(clCreateSamplerWithProperties(context, clamp, nullptr), clReleaseSampler);
  const std::vector<int> in = {1, 2, 3, 4};
  for (const Clang& clang : kOldClangs) {
    std::vector<int> out(7, -1);
    Program::fromSpirv(translateSource(source, clang))
        .run("k", {}, {scalar(image.get()), scalar(sampler.get()), buffer(in), buffer(out)});
    EXPECT_EQ(out, (std::vector{3, 4, 1, 2, 105, 0, 101})) << clang.version << clang.flags;
  }
}

TEST(OldClang, WaitsForEventsWithoutGenericPointers) {
  SKIP_ON_VULKAN("the module is for OpenCL 1.2");
  const std::string source = R"(
    void await(event_t* events) { wait_group_events(1, events + 1); }
    kernel void k(global int* data) {
      local int staged[2];
      event_t events[2];
      for (int i = 0; i < 2; ++i) events[i] = async_work_group_copy(staged + i, data + 1 - i, 1, 0);
      wait_group_events(1, events);
      await(events);
      data[0] = staged[0] * 10 + staged[1];
    })";
  for (Clang clang : kOldClangs) {
    clang.flags += " -cl-std=CL1.2";
    std::vector<int> data{1, 2};
    Program::fromSpirv(translateSource(source, clang, {.target = {.environment = Environment::OpenCL12}}))
        .run("k", {}, {buffer(data)});
    EXPECT_EQ(data[0], 21) << clang.version << clang.flags;
  }
}

TEST(OldClang, NullHandlesAreInvalidAndHandlesCompareByIdentity) {
  if (!Device::current().has("__opencl_c_device_enqueue")) GTEST_SKIP() << "no device-side events";
  const std::string source = R"(
    kernel void k(global int* out) {
      clk_event_t first = create_user_event(), second = create_user_event();
      clk_event_t chosen = first;
      if (out[0]) chosen = CLK_NULL_EVENT;
      out[1] = is_valid_event(chosen);
      out[2] = SAME(chosen, CLK_NULL_EVENT);
      out[3] = SAME(chosen, first);
      out[4] = SAME(chosen, second);
      out[5] = is_valid_reserve_id(CLK_NULL_RESERVE_ID);
      out[6] = CAN_COMPARE;
      release_event(first);
      release_event(second);
    })";
  const cl_queue_properties onDevice[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Owned<cl_command_queue> queue(
      clCreateCommandQueueWithProperties(Device::current().context(), Device::current().id(), onDevice, nullptr),
      clReleaseCommandQueue);
  for (const Clang& clang : kOldClangs) {
    const Program program = Program::fromSpirv(translateSource(source, comparingHandles(clang)), "-cl-std=CL2.0");
    for (const int isNull : {0, 1}) {
      std::vector<int> out(7, isNull);
      program.run("k", {}, {buffer(out)});
      const int compares = out.back();
      EXPECT_EQ(out, (std::vector<int>{isNull, !isNull, compares && isNull, compares && !isNull, 0, 0, compares}))
          << clang.version << clang.flags;
    }
  }
}

}  // namespace
}  // namespace ocl2spv::test
