// Only the helper has a loop with a count to unroll by, which takes SPIR-V 1.4.
// FLAGS: -O0
// LINK: -DHELPER
// INPUT: 7
// EXPECT: 21
uint sumBelow(uint end);

#ifdef HELPER
uint sumBelow(uint end) {
  uint sum = 0;
#pragma unroll 2
  for (uint i = 0; i < end; ++i) sum += i;
  return sum;
}
#else
kernel void k(global uint* out, global const uint* in) { out[0] = sumBelow(in[0]); }
#endif
