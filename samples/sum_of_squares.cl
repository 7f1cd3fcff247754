// Each work-group adds up the squares of its share of the numbers, and then adds that to the total.
kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void sum_of_squares(global const uint* numbers, global uint* total) {
  local uint partial[16];
  const size_t lane = get_local_id(0);
  const uint number = numbers[get_global_id(0)];
  partial[lane] = number * number;

  for (size_t stride = 8; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < stride) partial[lane] += partial[lane + stride];
  }
  if (lane == 0) atomic_add(total, partial[0]);
}
