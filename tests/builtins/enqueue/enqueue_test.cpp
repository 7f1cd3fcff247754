#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "enqueue_kernels.h"
#include "fixture.h"

namespace ocl2spv::test {
namespace {

using Longs = std::vector<std::int64_t>;

/// Makes the context's default device queue, if the device can have one.
bool hasDeviceQueue() {
  if (!deviceHas("__opencl_c_device_enqueue")) return false;
  static const bool isCreated = [] {
    const auto properties =
        std::to_array<cl_queue_properties>({CL_QUEUE_PROPERTIES,
                                            CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                                                CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE,
                                            0});
    cl_int status = CL_SUCCESS;
    clCreateCommandQueueWithProperties(Device::current().context(), Device::current().id(), properties.data(), &status);
    check(status, "clCreateCommandQueueWithProperties");
    return true;
  }();
  return isCreated;
}

void expectForms(const Program& program) {
  Longs out(20, -1);
  program.run("forms", {}, {buffer(out), scalar(50)});
  const std::int64_t captured = 500000000000 + 'c';
  EXPECT_EQ(out, (Longs{0,  0,  0,     0,     captured, captured + 1, captured + 2, captured + 3, 50, 50,
                        50, 50, 50099, 50098, 50097,    50096,        51,           50,           51, 50}));
}

void expectRanges(const Program& program) {
  Longs out(90, -1);
  program.run("ranges", {}, {buffer(out)});
  for (std::size_t index = 0; index < 9; ++index) {
    const auto dimensions = static_cast<std::int64_t>(index / 3 + 1);
    const std::size_t arguments = index % 3 + 1;
    const Longs seen(out.begin() + 10 * index, out.begin() + 10 * index + 10);
    Longs expected{dimensions, 0, 0, 0, 1, 1, 1, 1, 1, 1};
    for (std::int64_t d = 0; d < dimensions; ++d) {
      if (arguments == 3) expected[1 + d] = Longs{5, 7, 11}[d];
      expected[4 + d] = Longs{12, 6, 8}[d];
      expected[7 + d] = arguments == 1 ? seen[7 + d] : Longs{4, 3, 2}[d];
    }
    EXPECT_EQ(seen, expected) << dimensions << " dimensions, " << arguments << " arguments";
  }
}

/// The first two values are the queries, and the enqueued block writes the others.
void expectQueries(const Program& program) {
  Longs out(4, -1);
  program.run("queries", {}, {buffer(out)});
  EXPECT_GT(out[1], 0);
  EXPECT_GT(out[0], out[1]);
  EXPECT_LE(out[0], Device::current().info<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  EXPECT_EQ(Longs(out.begin() + 2, out.end()), (Longs{7, 7}));
}

TEST(Enqueue, BlocksRunFromEveryClang) {
  if (!hasDeviceQueue()) GTEST_SKIP() << "no device enqueue";
  for (const Clang& clang : {Clang{}, Clang{.flags = "-O0"}, Clang{.flags = "-g"}, Clang{.version = 19},
                             Clang{.version = 14, .flags = "-O0"}, Clang{.version = 14}}) {
    SCOPED_TRACE(std::to_string(clang.version) + " " + clang.flags);
    const Program program = buildSource(kEnqueueKernels, clang);
    expectForms(program);
    expectRanges(program);
    expectQueries(program);
  }
}

constexpr const char* kEventMacros = R"(
queue_t OVERLOAD __spirv_GetDefaultQueue(void);
int OVERLOAD __spirv_EnqueueMarker(queue_t, int, const clk_event_t*, clk_event_t*);
clk_event_t OVERLOAD __spirv_CreateUserEvent(void);
void OVERLOAD __spirv_RetainEvent(clk_event_t);
void OVERLOAD __spirv_ReleaseEvent(clk_event_t);
bool OVERLOAD __spirv_IsValidEvent(clk_event_t);
void OVERLOAD __spirv_SetUserEventStatus(clk_event_t, int);
void OVERLOAD __spirv_CaptureEventProfilingInfo(clk_event_t, int, global void*);
#define get_default_queue __spirv_GetDefaultQueue
#define enqueue_marker __spirv_EnqueueMarker
#define create_user_event __spirv_CreateUserEvent
#define retain_event __spirv_RetainEvent
#define release_event __spirv_ReleaseEvent
#define is_valid_event __spirv_IsValidEvent
#define set_user_event_status __spirv_SetUserEventStatus
#define capture_event_profiling_info __spirv_CaptureEventProfilingInfo

ndrange_t OVERLOAD __spirv_BuildNDRange(size_t, size_t, size_t);
ndrange_t OVERLOAD __spirv_BuildNDRange_1D(size_t, size_t, size_t);
ndrange_t OVERLOAD __spirv_BuildNDRange_2D(const size_t*, const size_t*, const size_t*);
ndrange_t OVERLOAD __spirv_BuildNDRange_3D(const size_t*, const size_t*, const size_t*);
#define SPELL(n, type) \
  static ndrange_t OVERLOAD range##n(type o, type g, type l) { return __spirv_BuildNDRange_##n##D(g, l, o); } \
  static ndrange_t OVERLOAD range##n(type g, type l) { const size_t none[3] = {0}; return range##n(NONE, g, l); } \
  static ndrange_t OVERLOAD range##n(type g) { const size_t none[3] = {0}; return ONLY(n, g); }
#define NONE 0
#define ONLY(n, g) __spirv_BuildNDRange(g, 0, 0)
SPELL(1, size_t)
#undef NONE
#undef ONLY
#define NONE none
#define ONLY(n, g) range##n(none, g, none)
SPELL(2, const size_t*) SPELL(3, const size_t*)
#define ndrange_1D range1
#define ndrange_2D range2
#define ndrange_3D range3
)";

// The digits of out[2] tell the order: the user event, the first block, and through the marker the second.
constexpr const char* kEventKernel = R"(
kernel void events(global long* out) {
  queue_t queue = get_default_queue();
  clk_event_t user = create_user_event(), first, marker;
  retain_event(user);
  release_event(user);
  out[0] = is_valid_event(user);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &user, &first, ^{
    for (volatile int i = 0; i < 100000; ++i) {}
    out[2] = out[2] * 10 + 2;
  });
  out[1] = enqueue_marker(queue, 1, &first, &marker);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &marker, NULL, ^{ out[2] = out[2] * 10 + 3; });
  capture_event_profiling_info(first, CLK_PROFILING_COMMAND_EXEC_TIME, out + 3);
  for (volatile int i = 0; i < 1000000; ++i) {}
  out[2] = 1;
  set_user_event_status(user, CL_COMPLETE);
  release_event(user);
  release_event(first);
  release_event(marker);
})";

TEST_P(Spelled, EventsOrderBlocks) {
  if (!hasDeviceQueue()) GTEST_SKIP() << "no device enqueue";
  const Program program = build(kEventMacros, std::string(kEnqueueKernels) + kEventKernel);
  Longs out(5, -1);
  program.run("events", {}, {buffer(out)});
  EXPECT_EQ(Longs(out.begin(), out.begin() + 3), (Longs{1, 0, 123}));
  EXPECT_GT(out[3], 0) << "the time until the block ended";
  EXPECT_GE(out[4], out[3]) << "the time until its children ended";
  expectRanges(program);
}

TEST(Enqueue, NullEventsAndComparisonsOfHandles) {
  if (!hasDeviceQueue()) GTEST_SKIP() << "no device enqueue";
  // Newer versions of clang cannot compile CLK_NULL_EVENT.
  for (const char* flags : {"-O0", "-O2"}) {
    Longs out(5, -1);
    const Program program = buildSource(R"(
      kernel void k(global long* out) {
        clk_event_t none = CLK_NULL_EVENT, user = create_user_event();
        out[0] = is_valid_event(none);
        out[1] = none == CLK_NULL_EVENT;
        out[2] = user == CLK_NULL_EVENT;
        out[3] = user != none;
        out[4] = get_default_queue() == CLK_NULL_QUEUE;
        set_user_event_status(user, CL_COMPLETE);
        release_event(user);
      })",
                                        {.version = 14, .flags = flags});
    program.run("k", {}, {buffer(out)});
    EXPECT_EQ(out, (Longs{0, 1, 0, 1, 0})) << flags;
  }
}

TEST(Enqueue, SpelledLaunchAndQueries) {
  if (!hasDeviceQueue()) GTEST_SKIP() << "no device enqueue";
  const std::string ir = fill(R"(
    %range = type { i32, [3 x i64], [3 x i64], [3 x i64] }
    %literal = type { i32, i32, ptr addrspace(4), ptr addrspace(1) }
    declare spir_func target("spirv.Queue") @__spirv_GetDefaultQueue()
    declare spir_func void @__spirv_BuildNDRange(ptr sret(%range), i64, i64, i64)
    declare spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32, i32, ptr)
    declare spir_func i32 @__spirv_GetKernelWorkGroupSize(ptr, ptr addrspace(4), i32, i32)
    declare spir_func i32 @__spirv_GetKernelPreferredWorkGroupSizeMultiple(ptr, ptr addrspace(4), i32, i32)

    define spir_func void @put(ptr addrspace(1) %out, i64 %index, i32 %value) {
      %place = getelementptr i64, ptr addrspace(1) %out, i64 %index
      %wide = zext i32 %value to i64
      store i64 %wide, ptr addrspace(1) %place
      ret void
    }
    define spir_kernel void @child_block_invoke_kernel(ptr addrspace(4) %literal, ptr addrspace(3) %a, ptr addrspace(3) %b) {
      %capture = getelementptr %literal, ptr addrspace(4) %literal, i32 0, i32 3
      %out = load ptr addrspace(1), ptr addrspace(4) %capture
      %last = getelementptr i8, ptr addrspace(3) %a, i32 1024
      store volatile i32 7, ptr addrspace(3) %a
      store volatile i32 7, ptr addrspace(3) %last
      store volatile i32 9, ptr addrspace(3) %b
      %first = load volatile i32, ptr addrspace(3) %a
      %second = load volatile i32, ptr addrspace(3) %last
      $PUT 2, i32 %first)
      $PUT 3, i32 %second)
      ret void
    }
    define spir_kernel void @queries(ptr addrspace(1) %out) {
      %sizes = alloca %range
      %block = alloca %literal
      %size = alloca i64
      store i64 4, ptr %size
      %filled = insertvalue %literal { i32 24, i32 8, ptr addrspace(4) null, ptr addrspace(1) null }, ptr addrspace(1) %out, 3
      store %literal %filled, ptr %block
      %generic = addrspacecast ptr %block to ptr addrspace(4)
      call spir_func void @__spirv_BuildNDRange(ptr sret(%range) %sizes, i64 1, i64 1, i64 0)
      %most = call spir_func i32 @__spirv_GetKernelWorkGroupSize($BLOCK)
      %multiple = call spir_func i32 @__spirv_GetKernelPreferredWorkGroupSizeMultiple($BLOCK)
      $PUT 0, i32 %most)
      $PUT 1, i32 %multiple)
      %queue = call spir_func target("spirv.Queue") @__spirv_GetDefaultQueue()
      call spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue") %queue, i32 1, ptr %sizes, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, $BLOCK, i32 1028, ptr %size)
      ret void
    }
    !opencl.ocl.version = !{!0}
    !0 = !{i32 2, i32 0})",
                              {{"$PUT", "call spir_func void @put(ptr addrspace(1) %out, i64"},
                               {"$BLOCK", "ptr @child_block_invoke_kernel, ptr addrspace(4) %generic, i32 24, i32 8"}});
  expectQueries(buildIr(ir));
}

}  // namespace
}  // namespace ocl2spv::test
