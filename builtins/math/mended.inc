// Where libclc's functions miss OpenCL's bounds or special values. One named mend_* gets libclc's result first.

Float OWN(mend_odd)(Float result, Float x) { return (BITS(x) & ~SIGN) == 0 ? x : result; }

Float OWN(mend_sinpi)(Float result, Float x) { return x == rint(x) && isfinite(x) ? NUMBER(BITS(x) & SIGN) : result; }

Float OWN(mend_cospi)(Float result, Float x) { return fabs(x - rint(x)) == (Float)0.5f ? 0 : result; }

Float OWN(mend_tanpi)(Float result, Float x) {
  const bool isOdd = x * (Float)0.5f != rint(x * (Float)0.5f);
  return x == rint(x) && isfinite(x) ? NUMBER((BITS(x) & SIGN) ^ (isOdd ? SIGN : 0)) : result;
}

Float OWN(mend_fract)(Float result, Float x) {
  return (BITS(x) & ~SIGN) == 0 || (BITS(x) & ~SIGN) == INFINITE ? NUMBER(BITS(x) & SIGN) : result;
}

Float OWN(mend_sign)(Float result, Float x) { return (BITS(x) & ~SIGN) > INFINITE ? 0 : result; }

Float OWN(mend_lgamma)(Float result, Float x) {
  const Bits size = BITS(x) & ~SIGN;
  return size == INFINITE ? NUMBER(size) : size < BITS((Float)0x1p-60f) ? -log(NUMBER(size)) : result;
}

Float OWN(mend_rootn)(Float result, Float x, int degree) { return degree == 1 ? x : degree == -1 ? OWN(divide)(1, x) : result; }

// libclc's makes a number of a NaN.
Float OWN(ldexp)(Float x, int count) {
  int exponent;
  const Bits digits = OWN(unpack)(x, &exponent);
  return OWN(is_ordinary)(x) ? OWN(pack)(BITS(x) & SIGN, digits, exponent + min(max(count, -4 * BIAS), 4 * BIAS)) : x;
}

// 1 / Gamma(1 + t), by its Taylor series, for t from -1/2 to 1/2.
INLINE Float OWN(inverse_gamma)(Float t) {
  Float sum = 0;
#if FRACTION > 23
  sum = sum * t + (Float)-3.696805618642206e-12;
  sum = sum * t + (Float)7.782263439905071e-12;
  sum = sum * t + (Float)1.0434267116911005e-10;
  sum = sum * t + (Float)-1.18127457048702e-09;
  sum = sum * t + (Float)5.002007644469223e-09;
  sum = sum * t + (Float)6.116095104481416e-09;
  sum = sum * t + (Float)-2.056338416977607e-07;
  sum = sum * t + (Float)1.133027231981696e-06;
  sum = sum * t + (Float)-1.2504934821426706e-06;
#endif
  sum = sum * t + (Float)-2.013485478078824e-05;
  sum = sum * t + (Float)0.0001280502823881162;
  sum = sum * t + (Float)-0.00021524167411495098;
  sum = sum * t + (Float)-0.0011651675918590652;
  sum = sum * t + (Float)0.0072189432466631;
  sum = sum * t + (Float)-0.009621971527876973;
  sum = sum * t + (Float)-0.04219773455554433;
  sum = sum * t + (Float)0.16653861138229148;
  sum = sum * t + (Float)-0.04200263503409524;
  sum = sum * t + (Float)-0.6558780715202539;
  sum = sum * t + (Float)0.5772156649015329;
  sum = sum * t + (Float)1.0;
  return sum;
}

// Stirling's series, times the root of 2 pi, for x from 12 on.
INLINE Float OWN(stirling)(Float x) {
  const Float r = OWN(divide)(1, x), s = r * r;
  const Float tail = (Float)(1.0 / 1188) + s * ((Float)(-691.0 / 360360) + s * (Float)(1.0 / 156));
  const Float series = (Float)(1.0 / 12) + s * ((Float)(-1.0 / 360) + s * ((Float)(1.0 / 1260) + s * ((Float)(-1.0 / 1680) + s * tail)));
  return (Float)2.5066282746310007 * exp(r * series);
}

// libclc's is exp(lgamma(x)), whose error grows with x.
Float OWN(tgamma)(Float x) {
  const Float whole = rint(x);
  if ((BITS(x) & ~SIGN) > INFINITE || (x < 0 && x == whole)) return NUMBER(INFINITE | ONE / 2);
  if (fabs(x) < 12) {
    // Each factor is exact.
    Float product = 1;
    for (Float step = 1; step < whole; step += 1) product *= x - step;
    for (Float step = 1; step <= -whole; step += 1) product *= x + step;
    const Float inverse = OWN(inverse_gamma)(x - whole);
    return OWN(divide)(whole > 0 ? product : 1, whole > 0 ? inverse : whole == 0 && fabs(x) < (Float)0x1p-60f ? x : inverse * product * x);
  }
  // Beyond this the result is out of range. The power is in two halves, which are not.
  const Float size = fmin(fabs(x), FRACTION > 23 ? 190 : 45);
  const Float root = pow(size, (size - (Float)0.5f) * (Float)0.5f);
  const Float rest = root * exp(-size) * OWN(stirling)(size);
  return x > 0 ? rest * root : OWN(divide)(OWN(divide)((Float)3.141592653589793, rest * size * sinpi(x)), root);
}
