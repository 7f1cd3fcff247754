// Reductions and scans of a sub-group. Unless a function says otherwise, the whole sub-group comes to it, and a
// work-item that is not to take part passes the identity. Each loop runs at least once: PoCL's time to compile doubles
// with each group function that may be skipped.

#ifndef T

#define TEMPLATE "sub_group_arithmetic.cl"
#include "each_type.inc"
#else

#define LONE(name)                                                        \
  T TYPED(lone_reduce_##name)(T value) { return value; }                  \
  T TYPED(lone_clustered_##name)(T value, uint cluster) { return value; } \
  T TYPED(lone_inclusive_##name)(T value) { return value; }               \
  T TYPED(lone_exclusive_##name)(T value) { return identity(op_##name, value); }
BASIC(LONE)
FURTHER(LONE)

#define UNIFORM(name)                                                                              \
  T TYPED(uniform_reduce_##name)(T value) { return sub_group_reduce_##name(value); }              \
  T TYPED(uniform_inclusive_##name)(T value) { return sub_group_scan_inclusive_##name(value); }   \
  T TYPED(uniform_exclusive_##name)(T value) { return sub_group_scan_exclusive_##name(value); }
BASIC(UNIFORM)

// After each step, all lanes of a block have the block's result. Its neighbour's first lane exists if any of them does.
GENERIC T reduceClusters(Operator op, T value, uint cluster) {
  const uint lane = get_sub_group_local_id(), size = countLanes();
  uint block = 1;
  do {

    const uint other = (lane ^ block) & -block;
    const T theirs = sub_group_shuffle(value, other < size ? other : lane);
        if (block < cluster && other < size) value = combine(op, value, theirs);
    block *= 2;
  } while (block < cluster);

  return value;
}

GENERIC T scan(Operator op, Extent extent, T value) {
  const uint lane = get_sub_group_local_id();
    uint step = 1;
  do {

    const T earlier = sub_group_shuffle(value, sub_sat(lane, step));
    if (lane >= step) value = combine(op, earlier, value);
    step *= 2;
  } while (step < get_max_sub_group_size());

  if (extent == Inclusive) return value;
  const T previous = sub_group_shuffle(value, sub_sat(lane, 1u));
  return lane == 0 ? identity(op, value) : previous;
}

#define SHUFFLED(name)                                                                                           \
  T TYPED(shuffled_reduce_##name)(T value) { return reduceClusters(op_##name, value, get_max_sub_group_size()); } \
  T TYPED(shuffled_clustered_##name)(T value, uint cluster) { return reduceClusters(op_##name, value, cluster); } \
  T TYPED(shuffled_inclusive_##name)(T value) { return scan(op_##name, Inclusive, value); }                       \
  T TYPED(shuffled_exclusive_##name)(T value) { return scan(op_##name, Exclusive, value); }
BASIC(SHUFFLED)
FURTHER(SHUFFLED)

// Any part of the sub-group may come here. It takes a step for each lane, and combines those that have come among the
// `count` lanes from `first` on.
GENERIC T combinePresent(Operator op, T value, uint first, uint count) {
  const uint4 present = sub_group_ballot(1);
  T result = identity(op, value);
    uint other = 0;
  do {

    const T theirs = sub_group_shuffle(value, other);
    if (other - first < count && sub_group_ballot_bit_extract(present, other)) result = combine(op, result, theirs);
  } while (++other < get_sub_group_size());

  return result;
}

#define MASKED(name)                                                                                                    \
  T TYPED(masked_reduce_##name)(T value) { return combinePresent(op_##name, value, 0, UINT_MAX); }                      \
  T TYPED(masked_clustered_##name)(T value, uint cluster) {                                                             \
    return combinePresent(op_##name, value, get_sub_group_local_id() & -cluster, cluster);                              \
  }                                                                                                                     \
  T TYPED(masked_inclusive_##name)(T value) { return combinePresent(op_##name, value, 0, get_sub_group_local_id() + 1); } \
  T TYPED(masked_exclusive_##name)(T value) { return combinePresent(op_##name, value, 0, get_sub_group_local_id()); }
BASIC(MASKED)
FURTHER(MASKED)

#endif
