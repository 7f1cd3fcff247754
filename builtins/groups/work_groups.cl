// Work-group functions for a group of any size and shape. `cells` is local memory of a fixed size, so a large group
// takes several turns. Each function ends with a barrier, after which the next may use the same cells.
#ifndef T

#define MEET barrier(CLK_LOCAL_MEM_FENCE)
// registry/fallbacks.cpp has the same numbers of cells.
#define SIDE 16
#define STAGED_CELLS 64

static inline uint linear(uint x, uint y, uint z) { return x + get_local_size(0) * (y + get_local_size(1) * z); }
static inline uint ownPlace(void) { return linear(get_local_id(0), get_local_id(1), get_local_id(2)); }

#define BROADCAST(Bits)                                                       \
  Bits broadcast_##Bits(local Bits* cell, Bits value, uint x, uint y, uint z) { \
    if (ownPlace() == linear(x, y, z)) *cell = value;                         \
    MEET;                                                                     \
    value = *cell;                                                            \
    MEET;                                                                     \
    return value;                                                             \
  }
BROADCAST(uint)
BROADCAST(ulong)

#define TEMPLATE "work_groups.cl"
#include "each_type.inc"
#else

// Values stand in a square. One work-item sums up each row into an extra column, and then one sums up that column into
// the last cell. A scan also leaves in each cell what came before it.
GENERIC T rake(Operator op, Extent extent, local T* cells, T value) {
  const uint id = ownPlace(), size = linear(0, 0, get_local_size(2)), pitch = SIDE + 1;
  T total = identity(op, value), before = total;
  uint start = 0;
  do {
    const uint place = id - start, count = min(size - start, (uint)(SIDE * SIDE));
    if (place < count) cells[place + place / SIDE] = value;
    MEET;
    if (id * SIDE < count) {
      local T* row = cells + id * pitch;
      T sum = identity(op, value);
      for (uint i = 0, length = min(count - id * SIDE, (uint)SIDE); i < length; ++i) {
        const T next = row[i];
        if (extent != Reduce) row[i] = sum;
        sum = combine(op, sum, next);
      }
      row[SIDE] = sum;
    }
    MEET;
    if (id == 0) {
      T sum = total;
      for (uint i = 0; i * SIDE < count; ++i) {
        const T next = cells[i * pitch + SIDE];
        if (extent != Reduce) cells[i * pitch + SIDE] = sum;
        sum = combine(op, sum, next);
      }
      cells[SIDE * pitch] = sum;
    }
    MEET;
    if (extent != Reduce && place < count)
      before = combine(op, cells[place / SIDE * pitch + SIDE], cells[place + place / SIDE]);
    total = cells[SIDE * pitch];
    MEET;
    start += SIDE * SIDE;
  } while (start < size);
  return extent == Reduce ? total : extent == Exclusive ? before : combine(op, before, value);
}

#define RAKED(name)                                                                                             \
  T TYPED(raked_reduce_##name)(local T* cells, T value) { return rake(op_##name, Reduce, cells, value); }       \
  T TYPED(raked_inclusive_##name)(local T* cells, T value) { return rake(op_##name, Inclusive, cells, value); } \
  T TYPED(raked_exclusive_##name)(local T* cells, T value) { return rake(op_##name, Exclusive, cells, value); }
BASIC(RAKED)
FURTHER(RAKED)

GENERIC T ofSubGroup(Operator op, T value) {
  return op == op_add ? sub_group_reduce_add(value) : op == op_min ? sub_group_reduce_min(value) : sub_group_reduce_max(value);
}

// Each sub-group publishes its result, and then reduces those of all. A scan cannot go this way, since OpenCL does not
// say which work-items make up a sub-group.
GENERIC T stage(Operator op, local T* cells, T value) {
  const uint lane = get_sub_group_local_id(), lanes = countLanes(), groups = get_num_sub_groups();
  value = ofSubGroup(op, value);
  T part = identity(op, value);
  uint start = 0;
  do {
    const uint place = get_sub_group_id() - start, count = min(groups - start, (uint)STAGED_CELLS);
    if (lane == 0 && place < count) cells[place] = value;
    MEET;
    for (uint i = lane; i < count; i += lanes) part = combine(op, part, cells[i]);
    MEET;
    start += STAGED_CELLS;
  } while (start < groups);
  return ofSubGroup(op, part);
}

#define STAGED(name) T TYPED(staged_reduce_##name)(local T* cells, T value) { return stage(op_##name, cells, value); }
BASIC(STAGED)

#endif
