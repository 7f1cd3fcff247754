// A frozen value is fixed whatever made it poison, and some operations are defined at their edges.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::ElementsAreArray;

/// Each makes the i32 %p#, which is poison or undef, from the vector %v and its first lane %x.
constexpr auto kSources = std::to_array<std::string_view>({
    "%p# = add i32 %x, poison",
    "%p# = shl i32 %x, 32",
    "%by# = or i32 %x, 64\n%p# = lshr i32 %x, %by#",
    "%p# = add nsw i32 2147483647, 1\n",
    "%p# = extractelement <4 x i32> %v, i32 4",
    "%at# = or i32 %x, 4\n%p# = extractelement <4 x i32> %v, i32 %at#",
    "%w# = insertelement <4 x i32> %v, i32 1, i32 9\n%p# = extractelement <4 x i32> %w#, i32 0",
    "%w# = insertelement <3 x i32> poison, i32 %x, i32 0\n%p# = extractelement <3 x i32> %w#, i32 2",
    "%w# = shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 0, i32 poison>\n"
    "%p# = extractelement <2 x i32> %w#, i32 1",
    "%w# = shufflevector <4 x i32> %v, <4 x i32> poison, <5 x i32> <i32 0, i32 1, i32 7, i32 2, i32 3>\n"
    "%p# = extractelement <5 x i32> %w#, i32 2",
    "%w# = insertvalue { i32, [2 x i32] } { i32 0, [2 x i32] [i32 1, i32 undef] }, i32 %x, 0\n"
    "%p# = extractvalue { i32, [2 x i32] } %w#, 1, 1",
    "%w# = zext i32 %x to i35\n%s# = shl i35 %w#, 100\n%p# = trunc i35 %s# to i32",
    "%f# = fadd nnan float 0x7FF8000000000000, 1.0\n%p# = bitcast float %f# to i32",
    "%p# = call i32 @llvm.smax(i32 %x, i32 poison)",
    "%p# = call i32 @identity(i32 poison)",
    "%p# = fptosi float 1.0e10 to i32",
    "%p# = fptoui float 0x7FF8000000000000 to i32",
    "%m# = alloca ptr addrspace(1)\n%q# = load ptr addrspace(1), ptr %m#\n%p# = ptrtoint ptr addrspace(1) %q# to i32",
    "%m# = alloca i32\n%p# = load i32, ptr %m#",
    "%m# = alloca [40 x i32]\n%e# = getelementptr i32, ptr %m#, i32 33\n%p# = call i32 @read(ptr %e#)",
    "%m# = alloca i32\n%s# = shl i32 %x, 40\ncall void @write(ptr %m#, i32 %s#)\n%p# = load i32, ptr %m#",
    "%m# = alloca [2 x i32]\n%c# = alloca [2 x i32]\n"
    "call void @llvm.memcpy(ptr %c#, ptr %m#, i64 8, i1 false)\n%p# = load i32, ptr %c#",
    "%p# = load i32, ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i32 1)",
});

constexpr std::string_view kFunctions = R"(
    @table = addrspace(2) constant [2 x i32] [i32 1, i32 poison]
    define internal i32 @identity(i32 %x) { ret i32 %x }
    define internal i32 @read(ptr %p) { %x = load i32, ptr %p  ret i32 %x }
    define internal void @write(ptr %p, i32 %x) { store i32 %x, ptr %p  ret void })";

TEST(Poison, FrozenIsAValueLikeAnyOther) {
  std::string body = "%v = input <4 x i32> 0\n%x = input i32 0\n%zero = input i32 2\n";
  for (std::size_t index = 0; index < kSources.size(); ++index) {
    const std::string lines = std::string(kSources[index]) + R"(
        %frozen# = freeze i32 %p#
        %none# = and i32 %frozen#, %zero
        %five# = add i32 %none#, 5
        keep i32 %five#
)";
    for (const char character : lines) body += character == '#' ? std::to_string(index) : std::string(1, character);
  }
  EXPECT_THAT(keptValues(body, {7, 9, 0}, kFunctions), Each(5));
}

TEST(Poison, ALaneIndexOutOfRangeHarmsNothingElse) {
  EXPECT_THAT(keptValues(R"(
      %v = input <3 x i32> 0
      %far = input i32 2
      %near = input i32 3
      %lost = insertelement <3 x i32> %v, i32 -1, i32 %far
      %any = extractelement <3 x i32> %lost, i32 %far
      %exists = icmp ult i32 %far, 3
      %chosen = select i1 %exists, i32 %any, i32 4
      keep i32 %chosen
      %last = extractelement <3 x i32> %v, i32 %near
      keep i32 %last)",
                         {0x2'0000'0001, 3, 0x4000'0001, 2}),
              ElementsAre(4, 3));
}

TEST(Edges, TheAbsoluteValueOfTheLeastIntegerIsItself) {
  EXPECT_THAT(keptValues(R"(
      %x = input i32 0
      %size = call i32 @llvm.abs(i32 %x, i1 false)
      %top = lshr i32 %size, 31
      keep i32 %top
      %v = input <2 x i16> 0
      %sizes = call <2 x i16> @llvm.abs(<2 x i16> %v, i1 false)
      %tops = lshr <2 x i16> %sizes, splat (i16 15)
      keep <2 x i16> %tops)",
                         {0x8000'0000}),
              ElementsAre(1, 0x1'0000));
}

TEST(Edges, TheRemainderOfFloatsIsExact) {
  const float tiny = std::numeric_limits<float>::denorm_min();
  const float infinity = std::numeric_limits<float>::infinity();
  std::vector<std::array<float, 2>> pairs = {{3e9F, 7}, {1e30F, 0.1F}, {-6, 3}, {-5, infinity}, {2.5F, -2.5F}};
  if ((Device::current().info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM) != 0) {
    pairs.insert(pairs.end(), {{5 * tiny, 5 * tiny}, {-5 * tiny, 5 * tiny}, {10 * tiny, 5 * tiny}, {1, 3 * tiny}});
  }
  Longs input;
  Longs expected;
  std::string body;
  for (const auto& [x, y] : pairs) {
    const std::string at = std::to_string(input.size());
    body += "%x" + at + " = input float " + at + "\n%y" + at + " = input float " + std::to_string(input.size() + 1) +
            "\n%r" + at + " = frem float %x" + at + ", %y" + at + "\nkeep float %r" + at + "\n";
    input.insert(input.end(), {std::bit_cast<std::uint32_t>(x), std::bit_cast<std::uint32_t>(y)});
    expected.push_back(std::bit_cast<std::uint32_t>(std::fmod(x, y)));
  }
  EXPECT_THAT(keptValues(body, input), ElementsAreArray(expected));
}

TEST(Edges, ATinyDoubleLeavesNoRemainderOfItself) {
  EXPECT_THAT(keptValues(R"(
      %v = input <4 x double> 0
      %r = frem <4 x double> %v, %v
      %first = extractelement <4 x double> %r, i32 0
      keep double %first)",
                         {0x0012000000ffffff, 0x7ff0000000000000, 1, 0}),
              ElementsAre(0));
}

TEST(Edges, TheLeastIntegerTimesMinusOneOverflows) {
  std::string body;
  Longs input;
  for (const unsigned bits : {8, 16, 32, 64}) {
    const std::string lines = "%x# = input i# " + std::to_string(input.size()) + R"(
        %both# = call {i#, i1} @llvm.smul.with.overflow(i# %x#, i# -1)
        %flag# = extractvalue {i#, i1} %both#, 1
        keep i1 %flag#
)";
    for (const char character : lines) body += character == '#' ? std::to_string(bits) : std::string(1, character);
    input.push_back(std::uint64_t{1} << (bits - 1));
  }
  EXPECT_THAT(keptValues(body, input), ElementsAre(1, 1, 1, 1));
}

TEST(Edges, DecoratedConversionsKeepTheirMeaningOnOddTypes) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  EXPECT_THAT(keptValues(R"(
      %large = input float 0
      %half = input float 1
      %wide = input i40 2
      %a = fptoui float %large to i24, !spirv.Decorations !{!{i32 28}}
      keep i24 %a
      %b = fptosi float %large to i72, !spirv.Decorations !{!{i32 28}}
      %b.high = lshr i72 %b, 16
      %b.kept = trunc i72 %b.high to i64
      keep i64 %b.kept
      %c = fptosi float %half to i24, !spirv.Decorations !{!{i32 39, i32 3}, !{i32 28}}
      keep i24 %c
      %d = trunc i40 %wide to i16, !spirv.Decorations !{!{i32 28}}
      keep i16 %d
      %e = uitofp i40 %wide to float, !spirv.Decorations !{!{i32 39, i32 2}}
      keep float %e
      %one = insertelement <1 x float> poison, float %large, i32 0
      %f = fptoui <1 x float> %one to <1 x i8>, !spirv.Decorations !{!{i32 28}}
      keep <1 x i8> %f)",
                         {bits(1e30F), bits(-2.5F), 0x1'0000'0001}),
              ElementsAre(0xff'ffff, 0x7f'ffff'ffff'ffff, 0xff'fffd, 0xffff, bits(4294967808.0F), 0xff));
}

}  // namespace
}  // namespace ocl2spv::test
