kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  float x = in[i];
#ifdef BY_HAND
  local float tree[256];
  int id = get_local_linear_id();
  tree[id] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = get_local_size(0) * get_local_size(1) / 2; step > 0; step /= 2) {
    if (id < step) tree[id] += tree[id + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[i] = tree[0];
#else
  out[i] = work_group_reduce_add(x);
#endif
}
