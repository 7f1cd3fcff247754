// Shapes of IR that clang seldom writes, run against values worked out on the host.
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

constexpr std::uint32_t kItems = 16;

// `body` finds its work-item's number in %id and %i, and leaves its answer in %r.
void expectEach(const std::string& body, const std::function<std::uint32_t(std::uint32_t)>& expected,
                const std::string& rest = "") {
  const std::string ir = R"(
      declare spir_func i64 @_Z13get_global_idj(i32)
      define spir_kernel void @k(ptr addrspace(1) %out) {
      entry:
        %id = call spir_func i64 @_Z13get_global_idj(i32 0)
        %i = trunc i64 %id to i32
        %odd = trunc i32 %i to i1
      )" + body + R"(
        %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
        store i32 %r, ptr addrspace(1) %slot
        ret void
      })" + rest;
  Words out(kItems);
  Program::fromSpirv(translateIr(ir)).run("k", {.global = {kItems}, .local = {4}}, {buffer(out)});
  for (std::uint32_t i = 0; i < kItems; ++i) EXPECT_EQ(out[i], expected(i)) << "work-item " << i;
}

TEST(Instructions, EveryComparisonOfFloats) {
  // LLVM numbers them so that bit 0 is "equal", 1 "greater", 2 "less" and 3 "unordered".
  const std::array predicates{"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                              "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
  std::string body = R"(
      %values = bitcast <4 x i32> <i32 -1082130432, i32 0, i32 -2147483648, i32 2143289344> to <4 x float>
      %low = and i32 %i, 3
      %high = lshr i32 %i, 2
      %a = extractelement <4 x float> %values, i32 %low
      %b = extractelement <4 x float> %values, i32 %high
      %m0 = add i32 0, 0)";
  for (std::size_t p = 0; p < predicates.size(); ++p) {
    const std::string n = std::to_string(p);
    body += "\n%c" + n + " = fcmp " + predicates[p] + " float %a, %b\n%s" + n + " = select i1 %c" + n + ", i32 " +
            std::to_string(1 << p) + ", i32 0\n%m" + std::to_string(p + 1) + " = or i32 %m" + n + ", %s" + n;
  }
  expectEach(body + "\n%r = add i32 %m16, 0", [](std::uint32_t i) {
    const std::array values{-1.0F, 0.0F, -0.0F, std::numeric_limits<float>::quiet_NaN()};
    const float a = values.at(i & 3);
    const float b = values.at(i >> 2);
    if (std::isunordered(a, b)) return 0xff00U;
    if (a == b) return 0xaaaaU;
    return a > b ? 0xccccU : 0xf0f0U;
  });
}

TEST(Instructions, RemaindersTakeTheSignOfTheDividend) {
  expectEach(R"(
      %x = sub i32 %i, 8
      %s = srem i32 %x, 3
      %f = sitofp i32 %x to float
      %g = frem float %f, -5.0
      %t = fptosi float %g to i32
      %h = mul i32 %t, 100
      %r = add i32 %s, %h)",
             [](std::uint32_t i) {
               const int x = static_cast<int>(i) - 8;
               return static_cast<std::uint32_t>(x % 3 + 100 * (x % 5));
             });
}

TEST(Instructions, AZeroRemainderKeepsItsSign) {
  expectEach(R"(
      %x = sub i32 %i, 8
      %f = sitofp i32 %x to float
      %g = frem nnan float %f, 1.0
      %r = bitcast float %g to i32)",
             [](std::uint32_t i) { return i < 8 ? 0x80000000U : 0U; });
}

TEST(Instructions, RotationsAndExponents) {
  expectEach(R"(
      %n = mul i32 %i, 5
      %left = call i32 @llvm.fshl.i32(i32 305419896, i32 305419896, i32 %n)
      %right = call i32 @llvm.fshr.i32(i32 -559038737, i32 -559038737, i32 %n)
      %scaled = call float @llvm.ldexp.f32.i32(float 3.0, i32 %i)
      %whole = fptoui float %scaled to i32
      %both = xor i32 %left, %right
      %r = add i32 %both, %whole)",
             [](std::uint32_t i) {
               const int n = static_cast<int>(5 * i);
               return (std::rotl(0x12345678U, n) ^ std::rotr(0xdeadbeefU, n)) + (3U << i);
             });
}

TEST(Instructions, BlocksOutOfOrderUnreachableAndIrreducible) {
  expectEach(R"(
        br label %start
      right:
        %b = phi i32 [%i, %start], [%a1, %left], [7, %dead]
        %b1 = mul i32 %b, 2
        br label %left
      dead:
        %self = add i32 %self, 1
        br label %right
      left:
        %a = phi i32 [%seed, %start], [%seed, %start], [%b1, %right]
        %a1 = add i32 %a, 3
        %more = icmp ult i32 %a1, 100
        br i1 %more, label %right, label %end
      start:
        %seed = add i32 %i, 10
        %wide = shl i64 %id, 33
        switch i64 %wide, label %right [i64 8589934592, label %left  i64 25769803776, label %left]
      end:
        %r = add i32 %a1, 0)",
             [](std::uint32_t i) {
               std::uint32_t a = (i == 1 || i == 3 ? i + 10 : 2 * i) + 3;
               while (a < 100) a = 2 * a + 3;
               return a;
             });
}

TEST(Instructions, ACastIsNotReusedWhereItDoesNotDominate) {
  expectEach(R"(
        %cell = alloca i32
        store i32 1078530011, ptr %cell
        br i1 %odd, label %one, label %other
      one:
        %x = load i16, ptr %cell
        br label %join
      other:
        %high = getelementptr i8, ptr %cell, i8 2
        %y = load i16, ptr %high
        br label %join
      join:
        %picked = phi i16 [%x, %one], [%y, %other]
        %again = load i16, ptr %cell
        %sum = add i16 %picked, %again
        %r = zext i16 %sum to i32)",
             [](std::uint32_t i) { return 0x0fdbU + (i % 2 != 0 ? 0x0fdbU : 0x4049U); });
}

TEST(Instructions, ArraysOfNoElementsAndNegativeOffsets) {
  expectEach(
      R"(
      %a = getelementptr { i8, [0 x i32] }, ptr addrspace(2) @table, i64 0, i32 1, i1 false
      %low = and i32 %i, 1
      %b = getelementptr [0 x i32], ptr addrspace(2) %a, i64 0, i32 %low
      %x = load i32, ptr addrspace(2) %b
      %end = getelementptr i32, ptr addrspace(2) @table, i64 4
      %back = getelementptr i8, ptr addrspace(2) %end, i32 -4
      %y = load i32, ptr addrspace(2) %back
      %r = add i32 %x, %y)",
      [](std::uint32_t i) { return i % 2 != 0 ? 4300U : 4020U; },
      "@table = addrspace(2) constant [4 x i32] [i32 1, i32 20, i32 300, i32 4000]");
}

TEST(Instructions, AggregatesHoldingPointers) {
  SKIP_WITHOUT(kGenericPointers);
  expectEach(
      R"(
      %cell = alloca i32
      store i32 %i, ptr %cell
      %generic = addrspacecast ptr %cell to ptr addrspace(4)
      %mine = insertvalue { ptr addrspace(4), i32 } { ptr addrspace(4) poison, i32 5 }, ptr addrspace(4) %generic, 0
      %pair = select i1 %odd, { ptr addrspace(4), i32 } %mine,
          { ptr addrspace(4), i32 } { ptr addrspace(4) addrspacecast (ptr addrspace(1) @g to ptr addrspace(4)), i32 7 }
      %p = extractvalue { ptr addrspace(4), i32 } %pair, 0
      %n = extractvalue { ptr addrspace(4), i32 } %pair, 1
      %v = load i32, ptr addrspace(4) %p
      %r = mul i32 %v, %n)",
      [](std::uint32_t i) { return i % 2 != 0 ? 5 * i : 77U; }, "@g = addrspace(1) global i32 11");
}

TEST(Instructions, LoadsOfBuiltInVariables) {
  expectEach(
      R"(
      %all = load <3 x i64>, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInWorkgroupId to ptr addrspace(4))
      %group = extractelement <3 x i64> %all, i32 0
      %g = trunc i64 %group to i32
      %narrow = load i32, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId
      %dimension = and i64 %id, 1
      %lane = getelementptr i64, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 %dimension
      %size = load i32, ptr addrspace(1) %lane
      %second = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 8)
      %a = mul i32 %g, 1000
      %b = mul i32 %narrow, 100
      %c = add i32 %a, %b
      %d = add i32 %c, %size
      %r = add i32 %d, %second)",
      [](std::uint32_t i) { return i / 4 * 1000 + i % 4 * 100 + (i % 2 != 0 ? 1 : kItems) + 1; }, R"(
      @__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>
      @__spirv_BuiltInLocalInvocationId = external addrspace(1) constant <3 x i64>
      @__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>)");
}

TEST(Instructions, RegroupedLoadsOfBuiltInVariables) {
  expectEach(
      R"(
      %halves = load <6 x i32>, ptr addrspace(1) @__spirv_BuiltInGlobalSize
      %width = extractelement <6 x i32> %halves, i32 0
      %upper = extractelement <6 x i32> %halves, i32 1
      %depth = extractelement <6 x i32> %halves, i32 4
      %both = load i64, ptr addrspace(1) @__spirv_BuiltInWorkgroupSize
      %packed = lshr i64 %both, 22
      %a = trunc i64 %packed to i32
      %b = add i32 %a, %width
      %c = add i32 %b, %upper
      %r = add i32 %c, %depth)",
      [](std::uint32_t) { return 1024 + kItems + 1; }, R"(
      @__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>
      @__spirv_BuiltInWorkgroupSize = external addrspace(1) constant <3 x i32>)");
}

TEST(Instructions, ABuiltInVariableHasTheLanesThatItWasDeclaredWith) {
  expectEach(
      "%r = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 4)",
      [](std::uint32_t) { return 1U; }, "@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i32>");
}

TEST(Instructions, SpecialisationConstantsAsSyclNamesThem) {
  expectEach(
      R"(
      %n = call i32 @_Z20__spirv_SpecConstantii(i32 0, i32 40)
      %a = call {i32} @_Z29__spirv_SpecConstantCompositei_Rstruct.A(i32 %n)
      %b = call [1 x {i32}] @_Z29__spirv_SpecConstantCompositeclass.A({i32} %a)
      %r = extractvalue [1 x {i32}] %b, 0, 0)",
      [](std::uint32_t) { return 40U; }, R"(
      declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
      declare {i32} @_Z29__spirv_SpecConstantCompositei_Rstruct.A(i32)
      declare [1 x {i32}] @_Z29__spirv_SpecConstantCompositeclass.A({i32}))");
}

TEST(Instructions, AKernelsBooleanIsAByte) {
  const Program program = Program::fromSpirv(translateIr(R"(
      define spir_kernel void @k(ptr addrspace(1) %out, i1 zeroext %flag) {
        %r = select i1 %flag, i32 10, i32 20
        store i32 %r, ptr addrspace(1) %out
        ret void
      })"));
  for (const bool flag : {false, true}) {
    Words out(1);
    program.run("k", {}, {buffer(out), scalar(flag)});
    EXPECT_EQ(out[0], flag ? 10U : 20U);
  }
}

}  // namespace
}  // namespace ocl2spv::test
