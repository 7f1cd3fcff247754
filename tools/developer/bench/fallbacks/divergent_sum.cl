kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  float sum = 0;
  for (int k = 0; k < 4; ++k) {
    float x = in[i + k * width];
#ifdef BY_HAND
    float total = sub_group_reduce_add(x > 0.5f ? x : 0);
    if (x > 0.5f) sum += total;
#else
    if (x > 0.5f) sum += sub_group_non_uniform_reduce_add(x);
#endif
  }
  out[i] = sum;
}
