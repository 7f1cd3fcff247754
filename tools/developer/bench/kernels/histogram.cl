// Local and global atomics.
kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  int item = get_local_id(1) * 16 + get_local_id(0);
  local int bins[256];
  bins[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[(int)(in[y * width + x] * 256)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add((global int*)out + get_group_id(1) * 256 + item, bins[item] << 19);
}
