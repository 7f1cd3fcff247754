// A program that uses every form of enqueue_kernel and of ndrange_t. It is run where a runtime can, and validated for
// every other target.
#pragma once

namespace ocl2spv::test {

inline constexpr const char* kEnqueueKernels = R"(
#define WAIT CLK_ENQUEUE_FLAGS_WAIT_KERNEL
typedef struct { char tag; long4 wide; } Capture;

kernel void forms(global long* out, int n) {
  queue_t queue = get_default_queue();
  const ndrange_t range = ndrange_1D(4, 2);
  const Capture capture = {'c', (long4)(1, 2, 3, n * 10000000000L)};
  clk_event_t events[2];
  out[0] = enqueue_kernel(queue, WAIT, range, ^{ out[4 + get_global_id(0)] = capture.wide.w + capture.tag + get_global_id(0); });
  out[1] = enqueue_kernel(queue, WAIT, range, 0, NULL, &events[0], ^{ out[8 + get_global_id(0)] = n; });
  out[2] = enqueue_kernel(queue, WAIT, range, ^(local void* first, local void* second) {
    local long* a = first;
    local long* b = second;
    if (get_local_id(0) == 0) {
      for (int i = 0; i < 100; ++i) a[i] = i;
      for (int i = 0; i < n; ++i) b[i] = 1000 * i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[12 + get_global_id(0)] = a[99 - get_global_id(0)] + b[n - 1] + b[1];
  }, 800u, n * 8u);
  out[3] = enqueue_kernel(queue, WAIT, range, 1, events, &events[1], ^(local void* memory) {
    local long* shared = memory;
    shared[get_local_id(0)] = out[8 + get_global_id(0)] + get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[16 + get_global_id(0)] = shared[1 - get_local_id(0)];
  }, 16u);
  release_event(events[0]);
  release_event(events[1]);
}

static void record(global long* out, ndrange_t range) {
  enqueue_kernel(get_default_queue(), WAIT, range, ^{
    if (get_global_linear_id() != 0) return;
    out[0] = get_work_dim();
    for (int d = 0; d < 3; ++d) {
      out[1 + d] = get_global_offset(d);
      out[4 + d] = get_global_size(d);
      out[7 + d] = get_local_size(d);
    }
  });
}

kernel void ranges(global long* out) {
  const size_t offset[3] = {5, 7, 11}, size[3] = {12, 6, 8}, group[3] = {4, 3, 2};
  record(out, ndrange_1D(12));
  record(out + 10, ndrange_1D(12, 4));
  record(out + 20, ndrange_1D(5, 12, 4));
  record(out + 30, ndrange_2D(size));
  record(out + 40, ndrange_2D(size, group));
  record(out + 50, ndrange_2D(offset, size, group));
  record(out + 60, ndrange_3D(size));
  record(out + 70, ndrange_3D(size, group));
  record(out + 80, ndrange_3D(offset, size, group));
}

kernel void queries(global long* out) {
  void (^block)(void) = ^{ out[2 + get_global_id(0)] = 7; };
  out[0] = get_kernel_work_group_size(block);
  out[1] = get_kernel_preferred_work_group_size_multiple(block);
  enqueue_kernel(get_default_queue(), WAIT, ndrange_1D(2), block);
})";

}  // namespace ocl2spv::test
