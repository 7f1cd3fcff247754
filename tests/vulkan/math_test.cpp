// What Vulkan does not round correctly is compared bit for bit, on far more numbers than the builtins' own tests take.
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

  void expectEach(const std::string& expression, const std::function<Float(Float, Float, Float)>& reference) {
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

}  // namespace
}  // namespace ocl2spv::test
