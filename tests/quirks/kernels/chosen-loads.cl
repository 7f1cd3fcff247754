// The pointer is to `a`, so it must see the second value too.
// FLAGS: -O0
// INPUT: 1 2 1 4
// EXPECT: 1 4
kernel void k(global uint* out, global const uint* in) {
  uint a = in[0], b = in[1];
  uint* chosen = in[2] ? &a : &b;
  out[0] = *chosen;
  a = in[3];
  out[1] = *chosen;
}
