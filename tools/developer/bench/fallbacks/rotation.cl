kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  float x = in[i];
  for (int k = 1; k < 32; ++k) {
#ifdef BY_HAND
    x += 0.5f * sub_group_shuffle(x, (get_sub_group_local_id() + k) % get_max_sub_group_size());
#else
    x += 0.5f * sub_group_rotate(x, k);
#endif
  }
  out[i] = x;
}
