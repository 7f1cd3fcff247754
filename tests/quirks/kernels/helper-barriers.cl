// The work-items swap their numbers two calls deep. Mesa inlines the helpers by itself if they come before the kernel.
// ITEMS: 4
// INPUT: 1 3 5 7
// EXPECT: 7 5 3 1
uint mirroredIfOdd(local uint* cells, uint x);
uint mirrored(local uint* cells, uint x);

kernel void k(global uint* out, global const uint* in) {
  local uint cells[4];
  size_t id = get_local_id(0);
  out[id] = mirroredIfOdd(cells, in[id]);
}

__attribute__((noinline)) uint mirroredIfOdd(local uint* cells, uint x) { return x & 1 ? mirrored(cells, x) : x; }

__attribute__((noinline)) uint mirrored(local uint* cells, uint x) {
  size_t id = get_local_id(0);
  cells[id] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  return cells[3 - id];
}
