// The work-items leave the outer loop at different times, so only some come to the inner one again.
// ITEMS: 8
// INPUT: 3 2 1 2 3 40 77 5 19 64 100 12 7
// EXPECT: 0 1207682 0 0 0 0 192057 0
kernel void k(global uint* out, global const uint* in) {
  uint id = get_global_id(0), x = in[5 + id], rounds = in[0], steps = in[1];
  for (uint i = 0; i < rounds; ++i) {
    for (uint j = 0; j < steps; ++j) x = x * 5 + in[2 + j];
    if (x & 64) return;
  }
  out[id] = x;
}
