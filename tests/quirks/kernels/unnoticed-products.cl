// A product is the kernel's only sub-group function.
// FLAGS: -cl-std=CL3.0
// NEEDS: cl_khr_subgroup_non_uniform_arithmetic
// ITEMS: 4
// INPUT: 2 3 4 5
// EXPECT: 2 6 24 120
kernel void k(global uint* out, global const uint* in) {
  out[get_local_id(0)] = sub_group_non_uniform_scan_inclusive_mul(in[get_local_id(0)]);
}
