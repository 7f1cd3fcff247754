// All work-items meet behind a branch. Then all but the first write their number.
// ITEMS: 4
// INPUT: 1 1
// EXPECT: 0 1 2 3
kernel void k(global uint* out, global const uint* in) {
  size_t id = get_local_id(0);
  if (in[0]) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (id != 0) out[id] = id;
  }
  if (in[1]) barrier(CLK_GLOBAL_MEM_FENCE);
}
