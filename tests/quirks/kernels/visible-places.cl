// Each work-item counts its sub-group, which must have the required size, and then two barriers. No trap is taken.
// FLAGS: -cl-std=CL2.0
// NEEDS: cl_intel_required_subgroup_size
// ITEMS: 16
// INPUT: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// EXPECT: 10 10 10 10 10 10 10 10 10 10 10 10 10 10 10 10
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global uint* out, global const uint* in) {
  size_t id = get_global_id(0);
  uint count = sub_group_reduce_add(1U);
  if (in[id] == count) __builtin_trap();
  for (uint turn = 0; turn < 2; ++turn) {
    barrier(CLK_LOCAL_MEM_FENCE);
    ++count;
  }
  out[id] = count;
}
