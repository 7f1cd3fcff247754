// Each work-item adds 3 through a pointer: to its number if that is odd, else to an element of its array.
// FLAGS: -O0
// ITEMS: 8
// INPUT: 0 1 2 3 4 5 6 7 3
// EXPECT: 103 4 105 6 107 8 109 10
kernel void k(global uint* out, global const uint* in) {
  uint id = get_global_id(0), x = in[id];
  uint number = x, row[4] = {x + 100, x + 100, x + 100, x + 100};
  uint* chosen = &number;
  if (!(x & 1)) chosen = &row[x & 3];
  for (uint i = 0; i < in[8]; ++i) {
    *chosen += 1;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[id] = x & 1 ? number : row[x & 3];
}
