// The bfloat type, held to LLVM's software floats.
#include <gtest/gtest.h>
#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using llvm::APFloat;
using llvm::RoundingMode;

constexpr RoundingMode kNearest = RoundingMode::NearestTiesToEven;
constexpr std::size_t kSamples = 4096;

APFloat bfloatAt(std::uint64_t word, unsigned place) {
  return {APFloat::BFloat(), llvm::APInt(16, word >> (16 * place) & 0xffff)};
}

/// Runs `body` on each word, which it sees as %word and as the bfloats %a, %b and %c. It must set the bfloat %r.
void expectEach(const std::string& body, const Longs& words, const std::function<APFloat(std::uint64_t)>& reference) {
  std::vector<std::uint16_t> results(words.size());
  Program::fromSpirv(translateIr(R"(
      declare spir_func i64 @_Z13get_global_idj(i32)
      define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
        %id = call spir_func i64 @_Z13get_global_idj(i32 0)
        %from = getelementptr i64, ptr addrspace(1) %in, i64 %id
        %word = load i64, ptr addrspace(1) %from, align 8
        %all = load <4 x bfloat>, ptr addrspace(1) %from, align 8
        %a = extractelement <4 x bfloat> %all, i32 0
        %b = extractelement <4 x bfloat> %all, i32 1
        %c = extractelement <4 x bfloat> %all, i32 2
        )" + body + R"(
        %to = getelementptr bfloat, ptr addrspace(1) %out, i64 %id
        store bfloat %r, ptr addrspace(1) %to
        ret void
      }
      !0 = !{!1}
      !1 = !{i32 39, i32 3})"))
      .run("k", {.global = {words.size()}}, {buffer(words), buffer(results)});
  for (std::size_t i = 0; i < words.size(); ++i) {
    const APFloat expected = reference(words[i]);
    const APFloat got = bfloatAt(results[i], 0);
    // A device may flush subnormal floats.
    if (expected.isDenormal() || (expected.isNaN() && got.isNaN())) continue;
    ASSERT_EQ(results[i], expected.bitcastToAPInt().getZExtValue()) << body << " of " << std::hex << words[i];
  }
}

/// Four bfloats in each, near enough to each other for sums to round, and now and then infinite, zero or NaN.
Longs operandWords() {
  std::mt19937_64 random(1);
  Longs words(kSamples);
  for (std::uint64_t& word : words) {
    for (unsigned place = 0; place < 4; ++place) {
      const std::uint64_t exponent = 100 + (random() % 50);
      const std::uint64_t usual = (random() & 0x807f) | exponent << 7;
      const std::vector<std::uint64_t> specials{0, 0x8000, 0x7f80, 0xff80, 0x7fc1, 0x7f7f};
      word = word << 16 | (random() % 16 == 0 ? specials[random() % specials.size()] : usual);
    }
  }
  return words;
}

TEST(Bfloat, ArithmeticRoundsToNearestEven) {
  const Longs words = operandWords();
  const auto expect = [&](const std::string& body, auto operation) {
    expectEach(body, words, [&](std::uint64_t word) { return operation(bfloatAt(word, 0), bfloatAt(word, 1)); });
  };
  expect("%r = fadd bfloat %a, %b", [](const APFloat& a, const APFloat& b) { return a + b; });
  expect("%r = fmul bfloat %a, %b", [](const APFloat& a, const APFloat& b) { return a * b; });
  expect("%r = call bfloat @llvm.copysign.bf16(bfloat %a, bfloat %b)",
         [](const APFloat& a, const APFloat& b) { return APFloat::copySign(a, b); });
  expect("%r = call bfloat @llvm.maximum.bf16(bfloat %a, bfloat %b)", llvm::maximum);
  expect("%less = fcmp olt bfloat %a, %b\n%n = fneg bfloat %b\n%r = select i1 %less, bfloat %a, bfloat %n",
         [](const APFloat& a, const APFloat& b) { return a < b ? a : -b; });
  expect(
      "%wide = shufflevector <4 x bfloat> %all, <4 x bfloat> %all, <5 x i32> <i32 2, i32 2, i32 2, i32 2, i32 0>\n"
      "%less = fsub <5 x bfloat> %wide, splat (bfloat 0xR3F80)\n%r = extractelement <5 x bfloat> %less, i32 4",
      [](const APFloat& a, const APFloat&) { return a - bfloatAt(0x3f80, 0); });
}

TEST(Bfloat, AMultiplyAddRoundsOnce) {
  // The products of the first two are ties, which the smallest addend decides.
  Longs words = operandWords();
  words[0] = 0x2000'3f88'3f88;
  words[1] = 0xa000'3fc0'3f81;
  expectEach("%r = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %c)", words, [](std::uint64_t word) {
    APFloat result = bfloatAt(word, 0);
    result.fusedMultiplyAdd(bfloatAt(word, 1), bfloatAt(word, 2), kNearest);
    return result;
  });
}

/// Integers of every size, many of them just beside a tie.
Longs integerWords() {
  std::mt19937_64 random(2);
  Longs words(kSamples);
  for (std::uint64_t& word : words)
    word = (((random() & 0x1ff) << (random() % 56)) + (random() % 3) - 1) * (random() % 2 == 0 ? 1 : -1);
  return words;
}

TEST(Bfloat, ConversionsRoundOnce) {
  const Longs integers = integerWords();
  const auto fromInteger = [](bool isSigned, RoundingMode mode) {
    return [=](std::uint64_t word) {
      APFloat result(APFloat::BFloat());
      result.convertFromAPInt(llvm::APInt(64, word), isSigned, mode);
      return result;
    };
  };
  expectEach("%r = sitofp i64 %word to bfloat", integers, fromInteger(true, kNearest));
  expectEach("%r = uitofp i64 %word to bfloat", integers, fromInteger(false, kNearest));
  expectEach("%r = sitofp i64 %word to bfloat, !spirv.Decorations !0", integers,
             fromInteger(true, RoundingMode::TowardNegative));

  SKIP_WITHOUT("cl_khr_fp64");
  Longs doubles;
  for (const std::uint64_t word : integers)
    doubles.push_back(std::bit_cast<std::uint64_t>(static_cast<double>(static_cast<std::int64_t>(word)) / 1024));
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  for (const double edge :
       {0.0, 1e-300, 0x1.fe00001p127, 0x1.fefffffffp127, 0x1.ffp127, 1e300, kInfinity, std::nan("")})
    doubles.insert(doubles.end(), {std::bit_cast<std::uint64_t>(edge), std::bit_cast<std::uint64_t>(-edge)});
  const auto fromDouble = [](RoundingMode mode) {
    return [=](std::uint64_t word) {
      APFloat result(std::bit_cast<double>(word));
      bool isInexact = false;
      result.convert(APFloat::BFloat(), mode, &isInexact);
      return result;
    };
  };
  const std::string narrowing = "%d = bitcast i64 %word to double\n%r = fptrunc double %d to bfloat";
  expectEach(narrowing, doubles, fromDouble(kNearest));
  expectEach(narrowing + ", !spirv.Decorations !0", doubles, fromDouble(RoundingMode::TowardNegative));
}

TEST(Bfloat, WidensExactly) {
  EXPECT_EQ(keptValues(R"(
      %a = input bfloat 0
      %f = fpext bfloat %a to float
      keep float %f
      %i = fptosi bfloat %a to i32
      keep i32 %i
      %at = getelementptr [2 x bfloat], ptr addrspace(2) @table, i32 0, i32 1
      %t = load bfloat, ptr addrspace(2) %at
      keep bfloat %t)",
                       {0xc2f7}, "@table = addrspace(2) constant [2 x bfloat] [bfloat 0xR3F80, bfloat 0xR4049]"),
            (Longs{0xc2f7'0000, static_cast<std::uint32_t>(-123), 0x4049}));
}

TEST(Bfloat, AtomicsLoseNoUpdate) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  std::vector<std::uint16_t> cells{0, 0, 0x3f80, 0x1234};
  Program::fromSpirv(translateIr(R"(
      declare spir_func i64 @_Z13get_global_idj(i32)
      declare spir_func bfloat @_Z21__spirv_AtomicFAddEXTPU3AS1DF16biiDF16b(ptr addrspace(1), i32, i32, bfloat)
      define spir_kernel void @k(ptr addrspace(1) %sum) {
        %id = call spir_func i64 @_Z13get_global_idj(i32 0)
        %own = uitofp i64 %id to bfloat
        %most = getelementptr bfloat, ptr addrspace(1) %sum, i32 1
        %count = getelementptr bfloat, ptr addrspace(1) %sum, i32 2
        atomicrmw fadd ptr addrspace(1) %sum, bfloat 0xR4000 syncscope("device") monotonic
        atomicrmw fmax ptr addrspace(1) %most, bfloat %own syncscope("agent") monotonic
        call spir_func bfloat @_Z21__spirv_AtomicFAddEXTPU3AS1DF16biiDF16b(ptr addrspace(1) %count, i32 1, i32 0, bfloat 0xR3F80)
        ret void
      })"))
      .run("k", {.global = {64}, .local = {8}}, {buffer(cells)});
  EXPECT_EQ(cells, (std::vector<std::uint16_t>{0x4300, 0x427c, 0x4282, 0x1234}));  // 128, 63 and 65.
}

}  // namespace
}  // namespace ocl2spv::test
