kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  uint x = as_uint(in[i]);
  for (int k = 0; k < width / 8; ++k) {
    uint at = x & 15, bits = k & 15;
#ifdef BY_HAND
    uint mask = (1u << bits) - 1;
    x += (x & ~(mask << at)) | (x >> 16 & mask) << at;
#else
    x += bitfield_insert(x, bitfield_extract_unsigned(x, 16, bits), at, bits);
#endif
  }
  out[i] = x >> 8;
}
