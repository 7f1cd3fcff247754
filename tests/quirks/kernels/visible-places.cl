// Each work-item learns the size of its sub-group, which must be as required, and adds 2. The trap is not taken.
// FLAGS: -cl-std=CL2.0 -O0
// NEEDS: cl_intel_required_subgroup_size
// ITEMS: 16
// INPUT: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// EXPECT: 10 10 10 10 10 10 10 10 10 10 10 10 10 10 10 10
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global uint* out, global const uint* in) {
  uint count = sub_group_broadcast(get_sub_group_size(), 0);
  if (in[get_global_id(0)] == 1000 + count) __builtin_trap();
  for (uint turn = 0; turn < 2; ++turn) {
    barrier(CLK_LOCAL_MEM_FENCE);
    ++count;
  }
  out[get_global_id(0)] = count;
}
