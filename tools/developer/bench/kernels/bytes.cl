// Vector loads, saturating conversions and lane tests.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  uchar16 mixed = 0;
  for (int i = 0; i < width / 64; i++) {
    uchar16 pixels = vload16(y * width / 2 + x + i, (global const uchar*)in);
    mixed = convert_uchar16_sat(convert_short16(mixed) / (short)2 + convert_short16(pixels) - (short)9);
  }
  uint4 words = as_uint4(mixed);
  out[y * width + x] = (words.x ^ words.y ^ words.z ^ words.w) >> 20;
}
