// Each work-item fills an array of its own with multiples of its number, and picks one.
// FLAGS: -O0
// ITEMS: 8
// INPUT: 1 2 3 4 5 6 7 8
// EXPECT: 1 4 9 16 25 36 49 64
__attribute__((noinline)) void fill(uint* multiples, uint x) {
  for (uint i = 0; i <= x; ++i) multiples[i] = i * x;
}

__attribute__((noinline)) uint square(uint x) {
  uint multiples[20];
  fill(multiples, x);
  return multiples[x];
}

kernel void k(global uint* out, global const uint* in) {
  size_t id = get_global_id(0);
  out[id] = square(in[id]);
}
