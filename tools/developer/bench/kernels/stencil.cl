// Neighbouring loads at signed offsets.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -3; dy <= 3; dy++) {
    for (int dx = -3; dx <= 3; dx++) sum += in[(y + dy + 4) * width + x + dx] * (4 - abs(dx));
  }
  out[y * width + x] = sum;
}
