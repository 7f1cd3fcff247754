// Each copy must see the store before it, which a later one overwrites.
// FLAGS: -O0
// INPUT: 77
// EXPECT: 77 77
typedef struct { uchar tag; ulong wide; } Short;
typedef struct { uchar tag; ulong wide, rest[40]; } Long;

kernel void k(global uint* out, global const uint* in) {
  Short a, b;
  a.wide = in[0];
  b = a;
  a.wide = 1;
  Long c, d;
  c.wide = in[0];
  d = c;
  c.wide = 2;
  out[0] = b.wide;
  out[1] = d.wide;
}
