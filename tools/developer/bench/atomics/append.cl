// Half of the work-items take a place in a list.
kernel void run(global float* out, global const float* in, int width) {
  uint value = in[get_global_id(1) * width + get_global_id(0)] * 1024;
  if (value & 1) out[1 + atomic_inc((global uint*)out)] = 1;
}
