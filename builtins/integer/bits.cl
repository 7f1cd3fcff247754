// cl_khr_extended_bit_ops. A field may be empty or fill its number, and OpenCL C takes a shift's count modulo the width.

#define BITS(Unsigned, Signed, Wide, width)                                                  \
  static inline Wide mask##width(uint count) { return count < width ? ((Wide)1 << count) - 1 : ~(Wide)0; } \
  Unsigned insert_##Unsigned(Unsigned base, Unsigned field, uint offset, uint count) {       \
    const Wide mask = mask##width(count) << offset;                                          \
    return (base & ~mask) | ((Wide)field << offset & mask);                                  \
  }                                                                                          \
  Unsigned extract_unsigned_##Unsigned(Unsigned base, uint offset, uint count) {             \
    return (Wide)base >> offset & mask##width(count);                                        \
  }                                                                                          \
  Unsigned extract_signed_##Unsigned(Unsigned base, uint offset, uint count) {               \
    return count == 0 ? 0 : (Signed)((Wide)base << (width - offset - count)) >> (width - count); \
  }                                                                                          \
  Unsigned reverse_##Unsigned(Unsigned base) { return __builtin_bitreverse##width(base); }

BITS(uchar, char, uint, 8)
BITS(ushort, short, uint, 16)
BITS(uint, int, uint, 32)
BITS(ulong, long, ulong, 64)
