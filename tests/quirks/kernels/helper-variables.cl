// Each work-item fills an array of its own with multiples of its number, and picks one.
// ITEMS: 8
// INPUT: 1 2 3 4 5 6 7 8
// EXPECT: 1 4 9 16 25 36 49 64
__attribute__((noinline)) uint square(uint x) {
  uint multiples[20];
  for (uint i = 0; i < 20; ++i) multiples[i] = i * x;
  return multiples[x];
}

kernel void k(global uint* out, global const uint* in) {
  size_t id = get_global_id(0);
  out[id] = square(in[id]);
}
