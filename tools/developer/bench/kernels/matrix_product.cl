// Dense arithmetic with 32-bit indexes.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < width / 4; k++) sum += in[y * width + k] * in[k * width + x];
  out[y * width + x] = sum;
}
