// A histogram, whose addresses differ.
kernel void run(global float* out, global const float* in, int width) {
  uint value = in[get_global_id(1) * width + get_global_id(0)] * 1024;
  atomic_inc((global uint*)out + value % 256);
}
