// A work-item keeps 3 - id from the first filling of the cells, and adds its neighbour's number from the second.
// ITEMS: 4
// INPUT: 50 60 70 80
// EXPECT: 63 52 81 70
kernel void k(global uint* out, global const uint* in) {
  local uint cells[4];
  uint id = get_local_id(0);
  cells[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint early = cells[3 - id];
  barrier(CLK_LOCAL_MEM_FENCE);
  cells[id] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  uint late = cells[id ^ 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = early + late;
}
