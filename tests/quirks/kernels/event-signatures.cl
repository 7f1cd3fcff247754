// Events go into helpers and come out of them.
// INPUT: 5 6
// EXPECT: 11
__attribute__((noinline)) static event_t fetch(local uint* to, global const uint* from, event_t event) {
  return async_work_group_copy(to, from, 1, event);
}
__attribute__((noinline)) static void fetchLast(local uint* to, global const uint* from, event_t event) {
  event = fetch(to, from, event);
  wait_group_events(1, &event);
}

kernel void k(global uint* out, global const uint* in) {
  local uint pair[2];
  fetchLast(pair + 1, in + 1, fetch(pair, in, 0));
  out[0] = pair[0] + pair[1];
}
