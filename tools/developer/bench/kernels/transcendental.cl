// Calls of the math library.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float v = in[y * width + x] + 0.5f;
  for (int i = 0; i < width / 128; i++) v = 1 + fabs(sin(v) * exp(-v) + log(v + 1) * atan2(v, 2.0f));
  out[y * width + x] = v;
}
