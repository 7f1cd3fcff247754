// Shuffles, ballots and queries of a sub-group, each made of others. Any part of the sub-group may come to them, unless
// they say otherwise.
#ifndef T

#define LANE get_sub_group_local_id()
#define WIDTH get_max_sub_group_size()

// A sub-group of one.
uint zero(void) { return 0; }
uint one(void) { return 1; }
uint own_place(void) { return get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2)); }
uint item_count(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }
uint enqueued_item_count(void) { return get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2); }

static inline uint firstLane(void) { return sub_group_non_uniform_reduce_min(LANE); }
uint elect(void) { return LANE == firstLane(); }

// The whole sub-group comes here. The lanes' bits differ, so their sum is their union.
uint4 ballot(uint holds) {
  uint4 words = 0;
    uint word = 0;
  do {

    const uint bits = sub_group_reduce_add(LANE / 32 == word ? holds << LANE % 32 : 0);
    words = (uint4)(0, 1, 2, 3) == word ? bits : words;
  } while (++word < min((WIDTH + 31) / 32, 4u));

  return words;
}

static inline uint lowBits(uint count) { return count < 32 ? (1u << count) - 1 : UINT_MAX; }
static inline uint4 below(uint lane) {
  return (uint4)(lowBits(lane), lowBits(sub_sat(lane, 32u)), lowBits(sub_sat(lane, 64u)), lowBits(sub_sat(lane, 96u)));
}
uint4 lt_mask(void) { return below(LANE); }
uint4 le_mask(void) { return below(LANE + 1); }
uint4 eq_mask(void) { return below(LANE + 1) & ~below(LANE); }
uint4 ge_mask(void) { return below(WIDTH) & ~below(LANE); }
uint4 gt_mask(void) { return below(WIDTH) & ~below(LANE + 1); }

static inline uint bitAt(uint4 mask, uint lane) {
  return (lane < 32 ? mask.x : lane < 64 ? mask.y : lane < 96 ? mask.z : mask.w) >> lane % 32 & 1;
}
uint bit_extract(uint4 mask, uint lane) { return bitAt(mask, lane); }
uint inverse_ballot(uint4 mask) { return bitAt(mask, LANE); }

static inline uint countBelow(uint4 mask, uint lane) {
  const uint4 counts = popcount(mask & below(lane));
  return counts.x + counts.y + counts.z + counts.w;
}
uint bit_count_reduce(uint4 mask) { return countBelow(mask, WIDTH); }
uint bit_count_inclusive(uint4 mask) { return countBelow(mask, LANE + 1); }
uint bit_count_exclusive(uint4 mask) { return countBelow(mask, LANE); }

uint find_lsb(uint4 mask) {
  const uint4 zeros = popcount(~mask & (mask - 1));
  return mask.x != 0 ? zeros.x : mask.y != 0 ? 32 + zeros.y : mask.z != 0 ? 64 + zeros.z : 96 + zeros.w;
}
uint find_msb(uint4 mask) {
  mask &= below(WIDTH);
  const uint4 zeros = clz(mask);
  return mask.w != 0 ? 127 - zeros.w : mask.z != 0 ? 95 - zeros.z : mask.y != 0 ? 63 - zeros.y : 31 - zeros.x;
}

#define JOINED(stem, type) stem##_##type
#define EXPANDED(stem, type) JOINED(stem, type)
#define TYPED(stem) EXPANDED(stem, T)
#define T uint
#include "sub_groups.cl"
#undef T
#define T ulong
#include "sub_groups.cl"
#else

__attribute__((overloadable, convergent)) T intel_sub_group_shuffle(T, uint);

T TYPED(own)(T value, uint lane) { return value; }
T TYPED(shuffle)(T value, uint lane) { return sub_group_shuffle(value, lane); }
T TYPED(intel_shuffle)(T value, uint lane) { return intel_sub_group_shuffle(value, lane); }

// The whole sub-group comes here.
T TYPED(broadcast_each)(T value, uint lane) {
  T result = value;
    uint other = 0;
  do {

    const T theirs = sub_group_broadcast(value, other);
    if (other == lane) result = theirs;
  } while (++other < get_sub_group_size());

  return result;
}

// A lane that does not exist may give any value, but a driver may use it as an address.
static inline __attribute__((overloadable)) T from(T value, uint lane) {
  return sub_group_shuffle(value, lane < WIDTH ? lane : LANE);
}
T TYPED(first)(T value) { return sub_group_shuffle(value, firstLane()); }
T TYPED(shuffle_xor)(T value, uint mask) { return from(value, LANE ^ mask); }
T TYPED(shuffle_up)(T value, uint distance) { return from(value, LANE - distance); }
T TYPED(shuffle_down)(T value, uint distance) { return from(value, LANE + distance); }

T TYPED(rotate)(T value, int distance) {
  const uint forward = distance >= 0 ? (uint)distance : WIDTH - -(uint)distance % WIDTH;
  return sub_group_shuffle(value, (LANE + forward) % WIDTH);
}
T TYPED(rotate_clustered)(T value, uint distance, uint cluster) {
  return from(value, (LANE & -cluster) | ((LANE + distance) & (cluster - 1)));
}

// Intel's two take the values of two sub-groups as one row.
T TYPED(slide_down)(T current, T next, uint distance) {
  const uint lane = LANE + distance;
  const T near = from(current, lane), far = from(next, lane - WIDTH);
  return lane < WIDTH ? near : far;
}
T TYPED(slide_up)(T previous, T current, uint distance) {
  const uint lane = LANE - distance;
  const T near = from(current, lane), far = from(previous, lane + WIDTH);
  return lane < WIDTH ? near : far;
}

#endif
