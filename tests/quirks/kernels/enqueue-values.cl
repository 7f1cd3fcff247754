// A block with local memory reverses four numbers.
// FLAGS: -cl-std=CL2.0
// NEEDS: __opencl_c_device_enqueue
// INPUT: 1 2 3 4
// EXPECT: 4 3 2 1
kernel void k(global uint* out, global const uint* in) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4, 4), ^(local void* memory) {
    local uint* cells = memory;
    size_t id = get_local_id(0);
    cells[id] = in[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = cells[3 - id];
  }, 16u);
}
