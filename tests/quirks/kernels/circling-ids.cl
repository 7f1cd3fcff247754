// In each of two turns, a work-item adds its right neighbour's cell to its own. The trap is not taken.
// OPTIONS: +visible-places
// ITEMS: 4
// INPUT: 2  9 9 9 9
// EXPECT: 8 12 12 8
kernel void k(global uint* out, global const uint* in) {
  local uint cells[4];
  cells[get_local_id(0)] = get_global_id(0) + 1;
  for (uint step = 0; step < in[0]; ++step) {
    if (in[1 + get_global_id(0)] == step) __builtin_trap();
    barrier(CLK_LOCAL_MEM_FENCE);
    uint right = cells[(get_local_id(0) + 1) % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = cells[get_local_id(0)] += right;
  }
}
