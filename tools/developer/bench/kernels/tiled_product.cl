// Local memory and barriers in a loop.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  local float left[16][16], right[16][16];
  float sum = 0;
  for (int start = 0; start < width / 4; start += 16) {
    left[row][column] = in[y * width + start + column];
    right[row][column] = in[(start + row) * width + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += left[row][k] * right[k][column];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * width + x] = sum;
}
