// Without generic pointers, `chosen` is a tagged integer. Work-item 1 must find its store in the local cell.
// FLAGS: -cl-std=CL2.0
// WITHOUT: __opencl_c_generic_address_space
// ITEMS: 2
// INPUT: 9
// EXPECT: 9 0  0 9
__attribute__((noinline)) uint* pick(uint* const* places, size_t index) { return places[index]; }

kernel void k(global uint* out, global const uint* in) {
  local uint cells[2];
  size_t id = get_local_id(0);
  uint own = 0;
  cells[id] = 0;
  uint* const places[2] = {&own, cells + id};
  uint* chosen = pick(places, id);
  *chosen = in[0];
  out[2 * id] = own;
  out[2 * id + 1] = cells[id];
}
