kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  float x = in[i];
#ifdef BY_HAND
  local float sums[256];
  int id = get_local_linear_id();
  for (int step = 1; step < get_local_size(0) * get_local_size(1); step *= 2) {
    sums[id] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= step) x += sums[id - step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[i] = x;
#else
  out[i] = work_group_scan_inclusive_add(x);
#endif
}
