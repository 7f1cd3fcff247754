// A loop adds 1 and doubles in turn until it passes 20. Odd numbers enter it at the doubling.
// ITEMS: 4
// INPUT: 2 3 4 5
// EXPECT: 22 22 30 30
kernel void k(global uint* out, global const uint* in) {
  local uint cells[4];
  size_t id = get_local_id(0);
  uint x = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x & 1) goto twice;
more:
  x += 1;
twice:
  x *= 2;
  if (x <= 20) goto more;
  cells[id] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = cells[3 - id];
}
