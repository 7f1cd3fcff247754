// A zeroed private array with variable indexes.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float sorted[32] = {0};
  for (int i = 0; i < width / 64; i++) {
    float value = in[(y + i) * width + x];
    int at = i;
    for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
    sorted[at] = value;
  }
  out[y * width + x] = sorted[x & 15];
}
