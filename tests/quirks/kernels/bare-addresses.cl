// A pointer walks a private array past barriers, and another is chosen between local arrays on three ways.
// ITEMS: 8
// INPUT: 3 11 20 31 45 62 70 88 99 104 117 123 138 140 156
// EXPECT: 313 321 533 680 781 882 958 1050 1011 1003 1031 1020 1062 1045 1088 1070
// EXPECT: 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2
kernel void k(global uint* out, global const uint* in) {
  uint id = get_local_id(0), row[8], sum = 0;
  for (int i = 0; i < 8; ++i) row[i] = in[id + i];
  uint* end = row + 2 + (in[0] & 3);
  for (uint* p = row; p != end; ++p) {
    sum += *p + row[sum & 7];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[id] = sum;

  local uint a[8], b[8];
  a[id] = in[id];
  b[id] = in[id] + 1000;
  barrier(CLK_LOCAL_MEM_FENCE);
  local uint* chosen = a;
  if (in[0] & 1) {
    out[16 + id] = 1;
    if (in[1] & 1) {
      out[24 + id] = 2;
      chosen = b;
    }
  }
  out[8 + id] = chosen[id ^ 1];
}
