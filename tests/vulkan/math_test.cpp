// What Vulkan does not round correctly is compared bit for bit, on far more numbers than the builtins' own tests take.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "programs.h"

namespace ocl2spv::test {
namespace {

template <class Float>
class ExactMath : public testing::Test {
 protected:
  using Limits = std::numeric_limits<Float>;
  using Bits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;
  static constexpr std::size_t kCount = 1 << 16;

  ExactMath() {
    for (std::size_t i = 0; i < kCount; ++i) {
      x.push_back(number());
      y.push_back(number());
      // Nearly the opposite of the product, so that the sum cancels.
      z.push_back(i % 4 == 0 ? -x[i] * y[i] : number());
    }
  }

  /// With `ulps`, a result may be so far off, or zero in place of a subnormal number.
  void expectEach(const std::string& expression, const std::function<Float(Float, Float, Float)>& reference,
                  int ulps = 0) {
    const std::string source =
        "kernel void k(global T* out, global T* xs, global T* ys, global T* zs) {"
        "  size_t i = get_global_id(0); T x = xs[i], y = ys[i], z = zs[i]; out[i] = " +
        expression + "; }";
    std::vector<Float> out(kCount);
    shaderProgram(source, sizeof(Float) == 4 ? "-DT=float -cl-fp32-correctly-rounded-divide-sqrt" : "-DT=double",
                  {.correctlyRoundedDivideSqrt = true})
        .run("k", {.global = {kCount}}, {buffer(out), buffer(x), buffer(y), buffer(z)});
    for (std::size_t i = 0; i < kCount; ++i) {
      const Float right = reference(x[i], y[i], z[i]);
      const Float error = std::fabs(out[i] - right);
      if (ulps != 0 && right != 0 && std::isfinite(right) &&
          error <= std::max(std::ldexp(ulps * Limits::epsilon(), std::ilogb(right)), Limits::min()))
        continue;
      ASSERT_TRUE(std::isnan(right) ? std::isnan(out[i]) : std::bit_cast<Bits>(right) == std::bit_cast<Bits>(out[i]))
          << std::hexfloat << x[i] << ", " << y[i] << ", " << z[i] << " gives " << out[i] << ", not " << right;
    }
  }

  std::vector<Float> x, y, z;

 private:
  Float number() {
    const std::array<Float, 7> special{
        0, 1, Limits::min(), Limits::max(), Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()};
    const auto bits = static_cast<Bits>(random_());
    const Float sign = bits % 2 == 0 ? 1 : -1;
    switch (random_() % 8) {
      case 0: return sign * special.at(random_() % special.size());
      case 1: return sign * std::bit_cast<Float>(static_cast<Bits>(bits >> (8 + random_() % 20)));  // Tiny.
      case 2: return sign * static_cast<Float>(bits % 5000);  // Has exact results and ties.
      case 3: return sign * std::uniform_real_distribution<Float>(0, 4)(random_);
      default: return std::bit_cast<Float>(bits);
    }
  }

  std::mt19937_64 random_{24};
};

using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(ExactMath, Floats);

TYPED_TEST(ExactMath, Fma) {
  this->expectEach("fma(x, y, z)", [](auto x, auto y, auto z) { return std::fma(x, y, z); });
}

TYPED_TEST(ExactMath, Division) {
  this->expectEach("x / y", [](auto x, auto y, auto) { return x / y; });
}

TYPED_TEST(ExactMath, SquareRoot) {
  this->expectEach("sqrt(x)", [](auto x, auto, auto) { return std::sqrt(x); });
}

TYPED_TEST(ExactMath, Ldexp) {
  this->expectEach("ldexp(x, fabs(y) < 5000 ? (int)y : signbit(y) ? INT_MIN : INT_MAX)", [](auto x, auto y, auto) {
    return std::ldexp(x, std::fabs(y) < 5000 ? static_cast<int>(y) : static_cast<int>(std::copysign(5000, y)));
  });
}

TYPED_TEST(ExactMath, PowersWithHugeExponents) {
  for (auto& exponent : this->y) {
    if (std::fabs(exponent) < 1e22) exponent = 0;
  }
  // The host makes an exception for signalling NaNs, and OpenCL does not.
  this->expectEach("pow(x, y)", [](auto x, auto y, auto) { return y == 0 || x == 1 ? 1 : std::pow(x, y); });
}

TYPED_TEST(ExactMath, ArithmeticWithConstantZeros) {
  this->expectEach("x + 0", [](auto x, auto, auto) { return x + 0; });
  this->expectEach("0 - x", [](auto x, auto, auto) { return 0 - x; });
  this->expectEach("x * -(T)0", [](auto x, auto, auto) { return -(x * 0); });
  this->expectEach("0 / x", [](auto x, auto, auto) { return 0 / x; });
  this->expectEach("x / -(T)0", [](auto x, auto, auto) { return -x * std::numeric_limits<TypeParam>::infinity(); });
  this->expectEach("signbit(x) ? (T)1 : -(T)0", [](auto x, auto, auto) { return std::signbit(x) ? 1 : -0.0; });
  this->expectEach("x * 0 + 1", [](auto x, auto, auto) { return x * 0 + 1; });
  this->expectEach("x < 0 ? 0 : x", [](auto x, auto, auto) { return x < 0 ? 0 : x; });
}

template <class Float>
void expectZerosToCount(const std::string& type) {
  for (const std::string level : {"-O0", "-O2"}) {
    SCOPED_TRACE(type + level);
    constexpr Float kInfinity = std::numeric_limits<Float>::infinity();
    std::vector<Float> in{-3, -0.0, kInfinity};
    std::vector<Float> out(10);
    shaderProgram(R"(
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        __attribute__((noinline)) T quotient(T x, int y) { return x / y; }
        kernel void k(global T* out, global T* in) {
          out[0] = in[0] / 0;
          out[1] = ((T2)in[0] / (T2)(0, 2)).x;
          out[2] = quotient(in[0], 0);
          out[3] = (half)in[0] / (half)0;
          out[4] = ((T2)in[1] + (T2)(0, 2)).x;
          out[5] = ((T2)(0, 2) - (T2)(-in[1])).x;
          out[6] = in[1] > 0 ? 0 : in[1];
          out[7] = ((T2)in[2] * (T2)(0, 2)).x;
          out[8] = quotient(in[1], 0);
          out[9] = sub_group_non_uniform_all_equal(in[2] - in[2]);
        })",
                  level + " -DT=" + type + " -DT2=" + type + "2")
        .run("k", {.global = {1}}, {buffer(out), buffer(in)});
    const auto isZero = [](bool isNegative) {
      return testing::Truly([=](Float x) { return x == 0 && std::signbit(x) == isNegative; });
    };
    EXPECT_THAT(out, testing::ElementsAre(-kInfinity, -kInfinity, -kInfinity, -kInfinity, isZero(false), isZero(false),
                                          isZero(true), testing::IsNan(), testing::IsNan(), 0));
  }
}

TEST(FoldedMath, WhatTheDriverKnowsBeforehandChangesNothing) {
  expectZerosToCount<float>("float");
  expectZerosToCount<double>("double");
}

TYPED_TEST(ExactMath, Gamma) {
  std::mt19937 random(1);
  for (std::size_t i = 0; i < this->kCount; ++i) {
    if (i % 2 == 0) this->x[i] = std::uniform_real_distribution<TypeParam>(-200, 200)(random) / (1 << i % 8);
    if (std::fpclassify(this->x[i]) == FP_SUBNORMAL) this->x[i] = 1;
  }
  this->expectEach("tgamma(x)", [](long double x, auto, auto) { return std::tgamma(x); }, 16);
  for (auto& number : this->x) {
    if (std::isfinite(number) && std::fabs(number) > 1e-3) number = 0;
  }
  this->expectEach("lgamma(x)", [](long double x, auto, auto) { return std::lgamma(x); }, 16);
}

TYPED_TEST(ExactMath, SignsOfZeroResults) {
  for (auto& number : this->x) number = std::fabs(number) < 1e6 ? std::trunc(number) : 0;
  const auto zeroLike = [](auto sign) { return std::copysign(0, sign); };
  this->expectEach("sinpi(x)", [&](auto x, auto, auto) { return zeroLike(x); });
  this->expectEach("cospi(x + 0.5f)", [](auto, auto, auto) { return 0; });
  this->expectEach("tanpi(x)", [&](auto x, auto, auto) { return zeroLike(std::fmod(x, 2) == 0 ? x : -x); });
  for (auto& number : this->x) number = zeroLike(number);
  this->expectEach("sin(tan(asin(asinpi(atan(atanpi(erf(expm1(fract(x, &y)))))))))",
                   [](auto x, auto, auto) { return x; });
}

}  // namespace
}  // namespace ocl2spv::test
