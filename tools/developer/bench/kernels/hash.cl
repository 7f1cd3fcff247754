// Integer rounds with rotations, funnel shifts and byte swaps.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  uint a = as_uint(in[y * width + x]), b = x, c = y;
  for (int round = 0; round < width / 8; round++) {
    a += rotate(b, 7u) ^ c;
    b = a << 11 | c >> 21;
    c += a << 24 | (a & 0xff00) << 8 | (a >> 8 & 0xff00) | a >> 24;
  }
  out[y * width + x] = (a ^ b ^ c) >> 24;
}
