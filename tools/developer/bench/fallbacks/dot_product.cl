kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  int sum = as_int(in[i]);
  char4 weights = as_char4(in[i + width]);
  for (int k = 0; k < width / 8; ++k) {
    char4 a = as_char4(sum);
#ifdef BY_HAND
    sum += a.x * weights.x + a.y * weights.y + a.z * weights.z + a.w * weights.w;
#else
    sum += dot(a, weights);
#endif
  }
  out[i] = sum >> 8;
}
