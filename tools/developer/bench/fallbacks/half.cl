#ifdef BY_HAND
static float rounded(float x) {
  ushort bits;
  vstore_half(x, 0, (private half*)&bits);
  return vload_half(0, (private half*)&bits);
}
#else
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#pragma OPENCL FP_CONTRACT OFF

kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
#ifdef BY_HAND
  float a = rounded(in[i]), x = a;
  for (int k = 0; k < width / 16; ++k) x = rounded(rounded(x * a) + a);
#else
  half a = in[i], x = a;
  for (int k = 0; k < width / 16; ++k) x = x * a + a;
#endif
  out[i] = x;
}
