// With -g, the kernel of the second block has a dot in its name.
// FLAGS: -cl-std=CL2.0 -g
// NEEDS: __opencl_c_device_enqueue
// INPUT: 5
// EXPECT: 6 7
kernel void k(global uint* out, global const uint* in) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[0] = in[0] + 1; });
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[1] = in[0] + 2; });
}
