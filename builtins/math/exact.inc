// The functions of exact.cl for one type.
#define WIDTH ((int)sizeof(Bits) * 8)
#define SIGN ((Bits)1 << (WIDTH - 1))
#define ONE ((Bits)1 << FRACTION)
#define INFINITE (SIGN - ONE)
#define BITS(x) __builtin_astype(x, Bits)
#define NUMBER(bits) __builtin_astype((Bits)(bits), Float)

// Neither zero, infinite nor NaN.
INLINE bool OWN(is_ordinary)(Float x) { return (BITS(x) & ~SIGN) - 1 < INFINITE - 1; }

// An ordinary number as 1 with its sign, so that a special result does not depend on subnormal numbers.
INLINE Float OWN(tamed)(Float x) { return OWN(is_ordinary)(x) ? NUMBER((BITS(x) & SIGN) | BITS((Float)1)) : x; }

// Returns the digits, from ONE to below twice that. The size of the number is digits * 2^exponent.
INLINE Bits OWN(unpack)(Float x, private int* exponent) {
  const Bits size = BITS(x) & ~SIGN;
  const int shift = max((int)clz(size) - (WIDTH - 1 - FRACTION), 0);
  *exponent = max((int)(size >> FRACTION), 1) - shift - BIAS - FRACTION;
  return ((size << shift) & (ONE - 1)) | ONE;
}

// Rounds digits * 2^exponent. The digits are from 1 to below 2^63, and the last is set if any were lost after it.
INLINE Float OWN(pack)(Bits sign, ulong digits, int exponent) {
  const int shift = (int)clz(digits) - 1;
  digits <<= shift;
  const int biased = exponent + 62 - shift + BIAS;
  const int dropped = 62 - FRACTION + max(1 - biased, 0);
  const Bits kept = dropped > 63 ? 0 : (digits + (1ul << (dropped - 1)) - 1 + ((digits >> dropped) & 1)) >> dropped;
  return NUMBER(sign | (biased > 2 * BIAS ? INFINITE : ((Bits)max(biased - 1, 0) << FRACTION) + kept));
}

INLINE Wide OWN(shift_down)(Wide digits, int count) {
  count = min(count, 2 * WIDTH - 1);
  const Wide kept = digits >> count;
  return kept | (kept << count != digits);
}

Float OWN(fma)(Float x, Float y, Float z) {
  const bool isZero = (BITS(z) & ~SIGN) == 0;
  if (!OWN(is_ordinary)(x) || !OWN(is_ordinary)(y)) {
    const Float product = OWN(tamed)(x) * OWN(tamed)(y);
    return (BITS(product) & ~SIGN) == 0 && !isZero ? z : product + z;
  }
  if (!OWN(is_ordinary)(z) && !isZero) return z;

  // Both terms end two bits below the top.
  int xExponent, yExponent, zExponent;
  const int productShift = 2 * WIDTH - 4 - 2 * FRACTION, addendShift = 2 * WIDTH - 3 - FRACTION;
  Wide product = (Wide)OWN(unpack)(x, &xExponent) * OWN(unpack)(y, &yExponent) << productShift;
  Wide addend = (Wide)OWN(unpack)(z, &zExponent) << addendShift;
  const int productExponent = xExponent + yExponent - productShift;
  const int addendExponent = isZero ? productExponent : zExponent - addendShift;
  const int exponent = max(productExponent, addendExponent);
  product = OWN(shift_down)(product, exponent - productExponent);
  addend = isZero ? 0 : OWN(shift_down)(addend, exponent - addendExponent);

  const Bits productSign = (BITS(x) ^ BITS(y)) & SIGN, addendSign = BITS(z) & SIGN;
  const Wide difference = product < addend ? addend - product : product - addend;
  const Wide sum = productSign == addendSign ? product + addend : difference;
  if (sum == 0) return 0;
  const int excess = WIDTH == 32 ? 0 : 65 - (int)clz((ulong)(sum >> WIDTH));
  return OWN(pack)(product < addend ? addendSign : productSign, OWN(shift_down)(sum, excess), exponent + excess);
}

// Two parts of at most half the digits each, so that their products are exact.
INLINE Float OWN(upper_part)(Float x) {
  const Bits unit = (Bits)1 << (FRACTION / 2 + 1);
  return NUMBER((BITS(x) + unit / 2) & -unit);
}

// For the math library, which has many of them, and none near the ends of the range. It keeps the errors of the product
// and the sum, so it is exact wherever the result can be, and otherwise only a tie may go the wrong way.
Float OWN(library_fma)(Float x, Float y, Float z) {
  const Float xHigh = OWN(upper_part)(x), xLow = x - xHigh, yHigh = OWN(upper_part)(y), yLow = y - yHigh;
  const Float product = x * y, sum = product + z, added = sum - product;
  const Float productError = xHigh * yHigh - product + xHigh * yLow + xLow * yHigh + xLow * yLow;
  const Float error = (product - (sum - added)) + (z - added) + productError;
  return OWN(is_ordinary)(error) ? sum + error : sum;
}

// The next two correct an estimate by its remainder. That is small, so the low bits of each product are enough.
Float OWN(divide)(Float x, Float y) {
  const Bits sign = (BITS(x) ^ BITS(y)) & SIGN;
  if (!OWN(is_ordinary)(x) || !OWN(is_ordinary)(y)) {
    const Bits xSize = BITS(x) & ~SIGN, ySize = BITS(y) & ~SIGN;
    if (max(xSize, ySize) > INFINITE || xSize == ySize) return NUMBER(INFINITE | ONE / 2);
    return NUMBER(sign | (xSize > ySize ? INFINITE : 0));
  }
  int xExponent, yExponent;
  const Bits dividend = OWN(unpack)(x, &xExponent), divisor = OWN(unpack)(y, &yExponent);
  Float inverse = native_recip((float)divisor);
  for (int digits = 20; digits < FRACTION; digits *= 2) inverse += inverse * (1 - (Float)divisor * inverse);
  Signed quotient = (Signed)((Float)dividend * inverse * (Float)(4 * ONE));
  const Bits scaled = dividend << (FRACTION + 2);
  quotient += (Signed)rint((Float)(Signed)(scaled - quotient * divisor) * inverse);
  if ((Signed)(scaled - quotient * divisor) < 0) --quotient;
  return OWN(pack)(sign, 2 * quotient + (scaled != quotient * divisor), xExponent - yExponent - FRACTION - 3);
}

Float OWN(sqrt)(Float x) {
  if (BITS(x) - 1 >= INFINITE - 1) return BITS(x) > SIGN ? NUMBER(INFINITE | ONE / 2) : x;
  int exponent;
  Bits digits = OWN(unpack)(x, &exponent);
  const int odd = (exponent + FRACTION) & 1;
  digits <<= odd;
  // From 1 to below 4. The root gets one more digit than it keeps, and is never halfway between two floats.
  const Float reduced = (Float)digits * NUMBER((Bits)(BIAS - FRACTION) << FRACTION);
  Float inverse = native_rsqrt((float)reduced);
  for (int known = 24; known < FRACTION; known *= 2) inverse += inverse * (1 - reduced * inverse * inverse) * (Float)0.5f;
  Bits root = (Signed)(reduced * inverse * (Float)(2 * ONE));
  const Bits scaled = digits << (FRACTION + 2);
  root += (Signed)rint((Float)(Signed)(scaled - root * root) * inverse * NUMBER((Bits)(BIAS - FRACTION - 2) << FRACTION));
  if ((Signed)(scaled - root * root) < 0) --root;
  return NUMBER(((Bits)((exponent + FRACTION - odd) / 2 + BIAS - 1) << FRACTION) + ((root + 1) >> 1));
}

#include "mended.inc"

#undef Float
#undef Bits
#undef Signed
#undef Wide
#undef FRACTION
#undef BIAS
#undef OWN
