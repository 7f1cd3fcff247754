// All work-items add to one cell.
kernel void run(global float* out, global const float* in, int width) {
  uint value = in[get_global_id(1) * width + get_global_id(0)] * 1024;
  atomic_add((global uint*)out, value & 15);
}
