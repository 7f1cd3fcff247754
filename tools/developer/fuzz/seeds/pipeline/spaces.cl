// Generic pointers, atomics, blocks of memory and a loop with two entries.
typedef struct __attribute__((packed)) { char tag; long value; } Record;

__attribute__((noinline)) int* larger(int* a, int* b) { return *a > *b ? a : b; }

kernel void k(global int* out, global Record* records, int n) {
  local int shared[16];
  local Record kept;
  int own[8] = {0};
  int i = get_local_id(0);
  shared[i & 15] = i;
  kept = records[n];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (n & 1) goto second;
  while (n < 40) {
    own[n & 7] += *larger(&own[i & 7], &shared[n & 15]);
  second:
    n += atomic_add(out, 1) + 1;
  }
  out[i + 1] = *larger(own, out) + (to_local(larger(shared, own)) != 0) + kept.value;
}
