// Includes the file TEMPLATE once for each type T that group functions compute with. There, BASIC(X) and FURTHER(X)
// apply X to the operators that T is needed for: those that every device with group functions has, and the others.

typedef enum { op_add, op_min, op_max, op_mul, op_and, op_or, op_xor } Operator;
typedef enum { Reduce, Inclusive, Exclusive } Extent;

#define GENERIC static inline __attribute__((overloadable, always_inline))
#define JOINED(stem, type) stem##_##type
#define EXPANDED(stem, type) JOINED(stem, type)
#define TYPED(stem) EXPANDED(stem, T)

// Mesa's get_sub_group_size does not know that the last sub-group may be smaller.
static inline __attribute__((always_inline)) uint countLanes(void) { return sub_group_reduce_add(1u); }

#define INTEGER(Number, least, most)                        \
  GENERIC Number combine(Operator op, Number a, Number b) { \
    switch (op) {                                           \
      case op_add: return a + b;                            \
      case op_min: return min(a, b);                        \
      case op_max: return max(a, b);                        \
      case op_mul: return a * b;                            \
      case op_and: return a & b;                            \
      case op_or: return a | b;                             \
      case op_xor: return a ^ b;                            \
    }                                                       \
  }                                                         \
  GENERIC Number identity(Operator op, Number like) {       \
    return op == op_min || op == op_and ? most : op == op_max ? least : op == op_mul; \
  }
#define FLOATING(Number)                                                                    \
  GENERIC Number combine(Operator op, Number a, Number b) {                                 \
    return op == op_add ? a + b : op == op_mul ? a * b : op == op_min ? fmin(a, b) : fmax(a, b); \
  }                                                                                         \
  GENERIC Number identity(Operator op, Number like) {                                       \
    return op == op_min ? INFINITY : op == op_max ? -INFINITY : op == op_mul;               \
  }
INTEGER(uint, 0, UINT_MAX)
INTEGER(ulong, 0, ULONG_MAX)
INTEGER(int, INT_MIN, INT_MAX)
INTEGER(long, LONG_MIN, LONG_MAX)
FLOATING(float)
FLOATING(double)

#define BASIC(X) X(add) X(min) X(max)
#define FURTHER(X) X(mul) X(and) X(or) X(xor)
#define T uint
#include TEMPLATE
#undef T
#define T ulong
#include TEMPLATE
#undef T

#undef FURTHER
#define FURTHER(X) X(mul)
#define T float
#include TEMPLATE
#undef T
#define T double
#include TEMPLATE
#undef T

// Only a comparison sees the sign.
#undef BASIC
#undef FURTHER
#define BASIC(X) X(min) X(max)
#define FURTHER(X)
#define T int
#include TEMPLATE
#undef T
#define T long
#include TEMPLATE
#undef T
