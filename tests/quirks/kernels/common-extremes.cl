// Each work-item finds the span of three neighbouring numbers.
// ITEMS: 4
// INPUT: 3  6 1 9 3 4 2
// EXPECT: 8 8 6 2
kernel void k(global uint* out, global const uint* in) {
  size_t id = get_global_id(0);
  float most = 0, least = 100;
  for (uint i = 0; i < in[0]; ++i) {
    float x = in[1 + id + i];
    most = max(most, x);
    least = min(least, x);
  }
  out[id] = most - least;
}
