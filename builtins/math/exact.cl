// The operations that OpenCL wants correctly rounded and Vulkan does not. They work on the bits, so they also keep
// subnormal numbers on a device that flushes those. Nothing here may divide floats or call fma or sqrt.
#pragma OPENCL FP_CONTRACT OFF
#define INLINE static inline __attribute__((always_inline))

#define Float float
#define Bits uint
#define Signed int
#define Wide ulong
#define FRACTION 23
#define BIAS 127
#define OWN(name) name##_float
#include "exact.inc"

#define Float double
#define Bits ulong
#define Signed long
#define Wide unsigned _BitInt(128)
#define FRACTION 52
#define BIAS 1023
#define OWN(name) name##_double
#include "exact.inc"
