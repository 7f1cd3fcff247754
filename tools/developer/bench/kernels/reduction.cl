// A tree reduction in local memory.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  int item = get_local_id(1) * 16 + get_local_id(0);
  local float partial[256];
  partial[item] = in[y * width + x] + in[(y + width) * width + x];
  for (int step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) partial[item] += partial[item + step];
  }
  if (item == 0) out[y * width + x] = partial[0];
}
