// Of the bytes 0 to 31, nine move up by two, and nine others down by two. A dozen more moves change nothing, but keep
// the compiler from finishing. Only the run tells the directions.
// INPUT: 9 0
// EXPECT: 0x01000100 0x05040302 0x0b080706 0x0f0e0d0c 0x15141312 0x19181716 0x1b1a191a 0x1f1e1d1c
kernel void k(global uint* out, global const uint* in) {
  uint length = in[0];
  global uchar* bytes = (global uchar*)out;
  global uchar* same = bytes + in[1];
  for (uint i = 0; i < 32; ++i) bytes[i] = i;
  __builtin_memmove(bytes + 2, same, length);
  __builtin_memmove(bytes + 16, same + 18, length);
#pragma unroll
  for (uint i = 0; i < 12; ++i) __builtin_memmove(bytes + 2, same + 2, length);
}
