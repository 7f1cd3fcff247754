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

// x * y - product, where that is the rounded product. Each part has 12 digits, so each step is exact.
float product_error(float x, float y, float product) {
  const float xHigh = as_float(as_uint(x) & ~0xfffu), xLow = x - xHigh;
  const float yHigh = as_float(as_uint(y) & ~0xfffu), yLow = y - yHigh;
  return xHigh * yHigh - product + xHigh * yLow + xLow * yHigh + xLow * yLow;
}
