// The reference is the host's long double library, with the error bounds of OpenCL C 7.4.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {
namespace {

using X = const Operands&;
constexpr Real kPi = std::numbers::pi_v<Real>;

struct Function {
  std::string name;
  Real ulps;
  LaneReference reference;
};

LaneReference of(Real (*function)(Real)) {
  return [function](X x) { return function(x.a); };
}
LaneReference of(Real (*function)(Real, Real)) {
  return [function](X x) { return function(x.a, x.b); };
}

/// Values near a multiple of a half are left out: there is a zero or a pole, which a rounded pi misses.
LaneReference ofHalfTurns(Real (*function)(Real)) {
  return [function](X x) {
    return std::fabs(std::remainder(x.a, 0.5L)) < 0.01L ? Answer() : function(kPi * std::fmod(x.a, 2.0L));
  };
}

Answer largerMagnitude(X x, bool wantsLarger) {
  if (std::fabs(x.a) > std::fabs(x.b)) return wantsLarger ? x.a : x.b;
  if (std::fabs(x.b) > std::fabs(x.a)) return wantsLarger ? x.b : x.a;
  return wantsLarger ? std::fmax(x.a, x.b) : std::fmin(x.a, x.b);
}

Answer nextAfter(X x) {
  if (std::isnan(x.a) || std::isnan(x.b)) return NAN;
  if (x.a == x.b || std::isinf(x.a)) return {};
  return x.type.fit(std::nextafter(x.a, x.b), x.b > x.a ? Rounding::Up : Rounding::Down);
}

Answer positivePower(X x) { return x.a > 0 && std::isfinite(x.a + x.b) ? std::pow(x.a, x.b) : Answer(); }

/// For results whose zero may have either sign.
constexpr Real kExact = 0.001;

std::vector<Function> unaryFunctions() {
  return {
      {"acos", 4, of(acosl)},
      {"acosh", 4, of(acoshl)},
      {"acospi", 5, [](X x) { return std::acos(x.a) / kPi; }},
      {"asin", 4, of(asinl)},
      {"asinh", 4, of(asinhl)},
      {"asinpi", 5, [](X x) { return std::asin(x.a) / kPi; }},
      {"atan", 5, of(atanl)},
      {"atanh", 5, of(atanhl)},
      {"atanpi", 5, [](X x) { return std::atan(x.a) / kPi; }},
      {"cbrt", 2, of(cbrtl)},
      {"ceil", 0, of(ceill)},
      {"cos", 4, of(cosl)},
      {"cosh", 4, of(coshl)},
      {"cospi", 4, ofHalfTurns(cosl)},
      {"erf", 16, of(erfl)},
      {"erfc", 16, of(erfcl)},
      {"exp", 3, of(expl)},
      {"exp2", 3, of(exp2l)},
      {"exp10", 3, [](X x) { return std::pow(10.0L, x.a); }},
      {"expm1", 3, of(expm1l)},
      {"fabs", 0, of(fabsl)},
      {"floor", 0, of(floorl)},
      {"lgamma", 64, [](X x) { return x.a > 3 && x.a < 1000 ? std::lgamma(x.a) : Answer(); }},
      {"log", 3, of(logl)},
      {"log2", 3, of(log2l)},
      {"log10", 3, of(log10l)},
      {"log1p", 2, of(log1pl)},
      {"logb", 0, of(logbl)},
      {"rint", 0, of(rintl)},
      {"round", 0, of(roundl)},
      {"rsqrt", 2, [](X x) { return 1 / std::sqrt(x.a); }},
      {"sin", 4, of(sinl)},
      {"sinh", 4, of(sinhl)},
      {"sinpi", 4, ofHalfTurns(sinl)},
      {"sqrt", 3, of(sqrtl)},
      {"tan", 5, of(tanl)},
      {"tanh", 5, of(tanhl)},
      {"tanpi", 6, ofHalfTurns(tanl)},
      {"tgamma", 16, [](X x) { return std::fabs(x.a) < 8 && std::fabs(x.a) > 0.1L ? std::tgamma(x.a) : Answer(); }},
      {"trunc", 0, of(truncl)},
  };
}

std::vector<Function> binaryFunctions() {
  return {
      {"atan2", 6, of(atan2l)},
      {"atan2pi", 6, [](X x) { return std::atan2(x.a, x.b) / kPi; }},
      {"copysign", 0, of(copysignl)},
      {"fdim", 0, of(fdiml)},
      {"fmax", kExact, of(fmaxl)},
      {"fmin", kExact, of(fminl)},
      {"fmod", 0, of(fmodl)},
      {"hypot", 4, of(hypotl)},
      {"maxmag", kExact, [](X x) { return largerMagnitude(x, true); }},
      {"minmag", kExact, [](X x) { return largerMagnitude(x, false); }},
      {"nextafter", 0, nextAfter},
      {"pow", 16, of(powl)},
      {"powr", 16, positivePower},
      {"remainder", 0, of(remainderl)},
  };
}

/// Every type under its OpenCL C name, and one under its __spirv_ocl_ name.
template <typename MakeCase>
void addFloats(Batch& batch, const std::string& name, MakeCase makeCase) {
  const Types types = batch.shapes(kFloats);
  for (const Type type : types) {
    Case one = makeCase(name, type);
    // There an infinite lane spoils the tiny ones beside it.
    one.isWrongOnPocl = type.width == 32 && type.lanes > 1 && (name == "sin" || name == "cos" || name == "sincos");
    batch.add(one);
  }
  batch.add(makeCase("__spirv_ocl_" + name, types[3]));
}

void addAll(Batch& batch, const std::vector<Function>& functions, unsigned arity) {
  for (const Function& function : functions) {
    addFloats(batch, function.name, [&](const std::string& name, Type type) {
      return Case{name, type, Types(arity, type), function.reference, {}, function.ulps};
    });
  }
}

TEST(Math, UnaryFunctions) {
  Batch batch;
  addAll(batch, unaryFunctions(), 1);
  batch.check();
}

TEST(Math, BinaryAndTernaryFunctions) {
  Batch batch;
  addAll(batch, binaryFunctions(), 2);
  addAll(batch,
         {{"fma", 0.51, [](X x) { return std::fma(x.a, x.b, x.c); }},
          // mad may round its product, so cancellation and overflow are left out.
          {"mad", 2,
           [](X x) { return x.a * x.b * x.c > 0.01L && std::fabs(x.a * x.b) < 1000 ? x.a * x.b + x.c : Answer(); }}},
         3);
  for (const Type type : kFloats) {
    batch.add({"fmax", type[4], {type[4], type}, of(fmaxl), {}, kExact});
    batch.add({"fmin", type[3], {type[3], type}, of(fminl), {}, kExact});
  }
  batch.check();
}

Answer scale(X x) { return std::ldexp(x.a, static_cast<int>(x.b)); }
Answer root(X x) { return x.a > 0 && std::isfinite(x.a) && x.b != 0 ? std::pow(x.a, 1 / x.b) : Answer(); }
Answer exponentOf(X x) { return std::isnormal(x.a) ? std::ilogb(x.a) : Answer(); }

TEST(Math, FunctionsWithIntegers) {
  Batch batch;
  for (const Function& function :
       std::vector<Function>{{"ldexp", 0, scale}, {"pown", 16, of(powl)}, {"rootn", 16, root}}) {
    addFloats(batch, function.name, [&](const std::string& name, Type type) {
      const auto reference = [function](Operands x) {
        x.b = std::fmod(x.b, 9.0L);
        return function.reference(x);
      };
      return Case{name, type, {type, kInt[type.lanes]}, reference, {}, function.ulps, 0, "r = " + name + "(a, b % 9);"};
    });
  }
  for (const Type type : kFloats) {
    batch.add({"ldexp", type[8], {type[8], kChar}, scale, {}, 0, 0, "r = ldexp(a, (int)b);"});
  }
  addFloats(batch, "ilogb",
            [](const std::string& name, Type type) { return Case{name, kInt[type.lanes], {type}, exponentOf}; });
  addFloats(batch, "nan", [](const std::string& name, Type type) {
    return Case{name, type, {type.as(Kind::Unsigned)}, [](X) { return NAN; }};
  });
  batch.check();
}

struct TwoResults {
  std::string name;
  unsigned arity;
  bool storesIntegers;
  Real ulps;
  LaneReference returned;
  LaneReference stored;
};

Answer finite(X x, Real value) { return std::isfinite(x.a) ? value : Answer(); }

std::vector<TwoResults> functionsWithTwoResults() {
  const auto fraction = [](X x) {
    return finite(x, std::fmin(x.type.fit(x.a - std::floor(x.a)), 1 - x.type.ulp(0.5)));
  };
  const auto mantissa = [](X x) { return std::isnormal(x.a) ? std::ldexp(x.a, -std::ilogb(x.a) - 1) : x.a; };
  const auto exponent = [](X x) { return std::isnormal(x.a) ? std::ilogb(x.a) + 1 : Answer(); };
  const auto logGamma = [](X x) { return x.a > 3 && x.a < 1000 ? std::lgamma(x.a) : Answer(); };
  const auto gammaSign = [](X x) {
    return std::fabs(x.a) < 20 && x.a != std::trunc(x.a) ? (std::tgamma(x.a) < 0 ? -1 : 1) : Answer();
  };
  const auto quotient = [](X x) {
    const Real exact = std::nearbyint((x.a - std::remainder(x.a, x.b)) / x.b);
    return std::fabs(exact) < 8 && std::isfinite(x.b) ? exact : Answer();
  };
  return {
      {"fract", 1, false, kExact, fraction, of(floorl)},
      {"modf", 1, false, kExact, [](X x) { return finite(x, x.a - std::trunc(x.a)); }, of(truncl)},
      {"sincos", 1, false, 4, of(sinl), of(cosl)},
      {"frexp", 1, true, 0, mantissa, exponent},
      {"lgamma_r", 1, true, 64, logGamma, gammaSign},
      {"remquo", 2, true, 0, of(remainderl), quotient},
  };
}

Case withPointer(const TwoResults& function, const std::string& name, Type type, bool checksStored) {
  const Type stored = function.storesIntegers ? kInt[type.lanes] : type;
  const std::string call = name + (function.arity == 1 ? "(a, &p);" : "(a, b, &p);");
  Case one{name, type, Types(function.arity, type), function.returned, {}, function.ulps};
  one.body = stored.name() + " p; " + (checksStored ? call + " r = p;" : "r = " + call);
  if (checksStored) {
    one.result = stored;
    one.eachLane = function.stored;
    if (function.storesIntegers) one.ulps = 0;
  }
  if (name != function.name) {
    const std::string second = function.arity == 2 ? type.name() + ", " : "";
    one.declaration = type.name() + " " + name + "(" + type.name() + ", " + second + "private " + stored.name() + "*)";
  }
  return one;
}

TEST(Math, FunctionsThatStoreASecondResult) {
  Batch batch;
  for (const TwoResults& function : functionsWithTwoResults()) {
    for (const bool checksStored : {false, true}) {
      addFloats(batch, function.name,
                [&](const std::string& name, Type type) { return withPointer(function, name, type, checksStored); });
    }
  }
  batch.check();
}

TEST(Math, HalfPrecisionAndNativeFunctions) {
  std::vector<Function> functions = unaryFunctions();
  std::erase_if(functions, [](const Function& function) {
    return std::string(" cos exp exp2 exp10 log log2 log10 rsqrt sin sqrt tan ").find(" " + function.name + " ") ==
           std::string::npos;
  });
  functions.insert(functions.end(), {{"recip", 0, [](X x) { return 1 / x.a; }},
                                     {"divide", 0, [](X x) { return x.a / x.b; }},
                                     {"powr", 0, positivePower}});
  Batch batch;
  for (const Function& function : functions) {
    const unsigned arity = function.name == "divide" || function.name == "powr" ? 2 : 1;
    // The native functions promise no range, so only modest arguments count.
    const auto modest = [=](X x) {
      const auto isModest = [](Real value) { return std::fabs(value) > 0.1L && std::fabs(value) < 8; };
      const Answer answer = function.reference(x);
      return isModest(x.a) && (arity == 1 || isModest(x.b)) && answer && std::isfinite(*answer) ? answer : Answer();
    };
    for (const std::string prefix : {"half_", "native_"}) {
      const Types types = batch.shapes({kFloat});
      for (const Type type : types) batch.add({prefix + function.name, type, Types(arity, type), modest, {}, 8192, 1});
      batch.add({"__spirv_ocl_" + prefix + function.name, kFloat, Types(arity, kFloat), modest, {}, 8192, 1});
    }
  }
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
