// The mask of the lanes below the first one is empty, and that up to it has one bit.
// FLAGS: -cl-std=CL3.0
// NEEDS: cl_khr_subgroup_ballot
// EXPECT: 1
kernel void k(global uint* out, global const uint* in) { out[0] = get_sub_group_lt_mask().x + get_sub_group_le_mask().x; }
