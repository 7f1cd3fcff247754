// Both libraries are compiled with lines.
// FLAGS: -gline-tables-only
// LINK: -DHELPER
// INPUT: 7
// EXPECT: 21
uint thrice(uint x);

#ifdef HELPER
uint thrice(uint x) { return 3 * x; }
#else
kernel void k(global uint* out, global const uint* in) { out[0] = thrice(in[0]); }
#endif
