// Odd work-items read their number, and even ones an element of their array.
// FLAGS: -O0
// ITEMS: 8
// INPUT: 10 11 12 13 14 15 16 17
// EXPECT: 110 11 112 13 114 15 116 17
kernel void k(global uint* out, global const uint* in) {
  size_t id = get_global_id(0);
  uint number = in[id];
  uint array[2] = {0, in[id] + 100};
  uint* chosen = in[id] & 1 ? &number : &array[1];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = *chosen;
}
