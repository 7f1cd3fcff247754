// Halves on a device that is taken to lack them, where the number of roundings shows.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "numbers.h"

namespace ocl2spv::test {
namespace {

using HalfBits = std::vector<std::uint16_t>;

Program buildWithoutHalves(const std::string& source, const std::string& flags = "") {
  const Words module =
      translateSource("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source,
                      {.flags = "-ffp-contract=off " + flags}, {.target = {.device = deviceWithout({"cl_khr_fp16"})}});
  EXPECT_FALSE(ModuleView(module).has(spv::Capability::Float16));
  return Program::fromSpirv(module);
}

bool isSameHalf(Bits actual, Bits expected) {
  return actual == expected || (std::isnan(kHalf.toDouble(actual)) && std::isnan(kHalf.toDouble(expected)));
}

TEST(HalvesAsBits, EachOperationRoundsOnce) {
  constexpr std::size_t kCount = 1 << 16;
  // Every half, beside random ones. The first two sums of a product lie just beside a tie, where a float has the tie.
  HalfBits in{0x3c01, 0x3e00, 0x8001, 0x3c03, 0x3e00, 0x0001};
  std::mt19937 random(1);
  for (std::size_t bits = 2; bits < kCount; ++bits)
    in.insert(in.end(), {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(random()),
                         static_cast<std::uint16_t>(random())});
  HalfBits out(5 * kCount);
  buildWithoutHalves(R"(
      __attribute__((noinline)) half twice(half a, half b, half c) { return a * b + c; }
      kernel void k(global const half* in, global half* out) {
        half3 v = vload3(get_global_id(0), in);
        out += 5 * get_global_id(0);
        out[0] = twice(v.x, v.y, v.z), out[1] = fma(v.x, v.y, v.z), out[2] = (v - v.yzx).x;
        out[3] = v.x < v.y ? -v.x : (half)(int)v.s2, out[4] = nextafter(v.x, v.y);
      })")
      .run("k", {.global = {kCount}}, {buffer(std::as_const(in)), buffer(out)});
  const auto rounded = [](double value) { return kHalf.toDouble(kHalf.fromDouble(value)); };
  for (std::size_t i = 0; i < kCount; ++i) {
    const double a = kHalf.toDouble(in[3 * i]);
    const double b = kHalf.toDouble(in[3 * i + 1]);
    const double c = kHalf.toDouble(in[3 * i + 2]);
    ASSERT_PRED2(isSameHalf, out[5 * i], kHalf.fromDouble(rounded(a * b) + c)) << i;
    // 64 digits hold every such sum that is near a tie.
    const auto fused = static_cast<_Float16>(static_cast<long double>(a * b) + c);
    ASSERT_PRED2(isSameHalf, out[5 * i + 1], std::bit_cast<std::uint16_t>(fused)) << i;
    ASSERT_PRED2(isSameHalf, out[5 * i + 2], kHalf.fromDouble(a - b)) << i;
    if (std::isfinite(c)) {
      ASSERT_EQ(kHalf.toDouble(out[5 * i + 3]), a < b ? -a : std::trunc(c)) << i;
    }
    if (a > 0 && (a < b || a > b)) {
      ASSERT_EQ(out[5 * i + 4], in[3 * i] + (a < b ? 1 : -1)) << i;
    }
  }
}

TEST(HalvesAsBits, ADoubleRoundsOnce) {
  const std::vector<double> in{1 + 0x1p-11 + 0x1p-40, -1 - 0x1p-11, 0x1p-25 + 0x1p-70, 1e-300, 1e300, 65519.999999999};
  HalfBits out(3 * in.size());
  buildWithoutHalves(R"(
      kernel void k(global const double* in, global half* out) {
        double x = in[get_global_id(0)];
        vstore3((half3)((half)x, convert_half_rtp(x), convert_half2_rtz((double2)x).y), get_global_id(0), out);
      })")
      .run("k", {.global = {in.size()}}, {buffer(in), buffer(out)});
  EXPECT_EQ(out, (HalfBits{0x3c01, 0x3c01, 0x3c00, 0xbc00, 0xbc00, 0xbc00, 1, 1, 0, 0, 1, 0, 0x7c00, 0x7c00, 0x7bff,
                           0x7bff, 0x7c00, 0x7bff}));
}

TEST(HalvesAsBits, MemoryKeepsItsLayout) {
  for (const char* level : {"-O0", "-O2"}) {
    HalfBits out{0, 0x3c00, 0x4000, 0, 0x4200, 0x4400, 0x4500, 0};
    buildWithoutHalves(R"(
        typedef struct { char tag; half one, pair[2]; half3 three; } Record;
        constant half table[] = {0.5h, 8.0h};
        kernel void k(global Record* p, half step) {
          local half2 shared;
          shared = (half2)(p->one, p->pair[0]) + step;
          p->pair[1] = shared.x * shared.y * table[p->tag];
          p->three = -p->three;
        })",
                       level)
        .run("k", {}, {buffer(out), scalar(std::uint16_t{0x3c00})});
    out.pop_back();
    EXPECT_EQ(out, (HalfBits{0, 0x3c00, 0x4000, 0x4200, 0xc200, 0xc400, 0xc500})) << level;
  }
}

}  // namespace
}  // namespace ocl2spv::test
