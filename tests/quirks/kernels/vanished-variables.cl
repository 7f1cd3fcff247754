// The generic pointer may be to the only private variable, but the driver can tell that it is not.
// FLAGS: -cl-std=CL2.0 -O0
// INPUT: 7
// EXPECT: 8
__attribute__((noinline)) uint next(global const uint* in, int isOwn) {
  uint own = 5;
  const uint* from = isOwn ? (const uint*)&own : (const uint*)in;
  return *from + 1;
}

kernel void k(global uint* out, global const uint* in) { out[0] = next(in, 0); }
