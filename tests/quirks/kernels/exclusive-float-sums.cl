// Only the odd work-items take part in the scan.
// FLAGS: -cl-std=CL3.0
// NEEDS: cl_khr_subgroup_non_uniform_arithmetic
// ITEMS: 4
// INPUT: 0 1 0 1
// EXPECT: 0 10 0 12
kernel void k(global uint* out, global const uint* in) {
  size_t id = get_local_id(0);
  if (in[id]) out[id] = 10 + sub_group_non_uniform_scan_exclusive_add(id + 1.0f);
}
