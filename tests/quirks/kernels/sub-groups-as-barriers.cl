// Each work-item makes id % 4 turns of a loop between two conditional atomics, which count all eight.
// OPTIONS: --aggregate-atomics
// ITEMS: 8
// INPUT: 1 1
// EXPECT: 1 3 10 32 1 3 10 32  8 8
kernel void k(global uint* out, global const uint* in) {
  size_t id = get_local_id(0);
  uint own = 1;
  if (in[0]) atomic_inc(out + 8);
  for (uint turn = 0; turn < id % 4; ++turn) own = own * 3 + turn;
  if (in[1]) atomic_inc(out + 9);
  out[id] = own;
}
