// A loop whose length differs between work-items.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float2 c = (float2)(x * 3.0f / width - 2, y * 2.0f / width - 1), z = 0;
  int steps = 0;
  for (; steps < 64 && z.x * z.x + z.y * z.y < 4; steps++) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  out[y * width + x] = steps;
}
