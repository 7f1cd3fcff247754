// Integers, Booleans and vectors that SPIR-V lacks. The differential tester covers their arithmetic in bulk.
#include <gmock/gmock.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

constexpr const char* kWideArithmetic = R"(
%results = type { i128, i128, i128, i128, i128, i128, i128, i128, i128, double, float, float }
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i128, ptr addrspace(1) %in, i64 %id
  %next = getelementptr i128, ptr addrspace(1) %at, i32 1
  %a = load i128, ptr addrspace(1) %at
  %b = load i128, ptr addrspace(1) %next
  %amount = and i128 %b, 127
  %sum = add i128 %a, %b
  %difference = sub i128 %a, %b
  %product = mul i128 %a, %b
  %quotient = udiv i128 %a, %b
  %remainder = srem i128 %a, %b
  %up = shl i128 %a, %amount
  %down = ashr i128 %a, %amount
  %least = call i128 @llvm.smin(i128 %a, i128 %b)
  %double = sitofp i128 %a to double
  %halved = fmul double %double, 0.5
  %back = fptosi double %halved to i128
  %unsigned = uitofp i128 %a to float
  %signed = sitofp i128 %a to float
  %r0 = insertvalue %results poison, i128 %sum, 0
  %r1 = insertvalue %results %r0, i128 %difference, 1
  %r2 = insertvalue %results %r1, i128 %product, 2
  %r3 = insertvalue %results %r2, i128 %quotient, 3
  %r4 = insertvalue %results %r3, i128 %remainder, 4
  %r5 = insertvalue %results %r4, i128 %up, 5
  %r6 = insertvalue %results %r5, i128 %down, 6
  %r7 = insertvalue %results %r6, i128 %least, 7
  %r8 = insertvalue %results %r7, i128 %back, 8
  %r9 = insertvalue %results %r8, double %double, 9
  %r10 = insertvalue %results %r9, float %unsigned, 10
  %r11 = insertvalue %results %r10, float %signed, 11
  %row = getelementptr %results, ptr addrspace(1) %out, i64 %id
  store %results %r11, ptr addrspace(1) %row
  ret void
}
declare spir_func i64 @_Z13get_global_idj(i32))";

struct WideResults {
  Wide sum, difference, product, quotient, remainder, up, down, least, back;
  double asDouble;
  float asUnsigned, asSigned;

  bool operator==(const WideResults&) const = default;
};

WideResults onHost(Wide a, Wide b) {
  const auto signedA = static_cast<SignedWide>(a);
  const auto signedB = static_cast<SignedWide>(b);
  const auto asDouble = static_cast<double>(signedA);
  return {a + b,
          a - b,
          a * b,
          a / b,
          static_cast<Wide>(signedA % signedB),
          a << (b & 127),
          static_cast<Wide>(signedA >> (b & 127)),
          signedA < signedB ? a : b,
          static_cast<Wide>(static_cast<SignedWide>(asDouble / 2)),
          asDouble,
          static_cast<float>(a),
          static_cast<float>(signedA)};
}

TEST(Integers, WideArithmeticAgreesWithTheHost) {
  // Two of these lie just above a tie, by a bit that is not among the leading 64.
  std::vector<Wide> numbers = {~Wide{0},
                               1,
                               Wide{1} << 64,
                               ~std::uint64_t{0},
                               Wide{1} << 127,
                               3,
                               (Wide{0x1000001} << 100) + 1,
                               (Wide{0x20000000000001} << 70) + 1,
                               64};
  std::mt19937_64 random(1);
  while (numbers.size() < 257) {
    const Wide high = random();
    const Wide bits = (high << 64 | random() | 1) >> random() % 100;
    numbers.push_back(random() % 2 == 0 ? bits : -bits);
  }
  std::vector<WideResults> results(numbers.size() - 1);
  Program::fromSpirv(translateIr(kWideArithmetic))
      .run("k", {.global = {results.size()}}, {buffer(numbers), buffer(results)});
  for (std::size_t i = 0; i < results.size(); ++i) EXPECT_TRUE(results[i] == onHost(numbers[i], numbers[i + 1])) << i;
}

TEST(Integers, OddWidthsWrapAndKeepTheirSign) {
  EXPECT_THAT(keptValues(R"(
      %word = input i64 0
      %a = trunc i64 %word to i35
      %square = mul i35 %a, %a
      %wrapped = zext i35 %square to i64
      keep i64 %wrapped
      %third = sdiv i35 %a, 3
      %negative = sext i35 %third to i64
      keep i64 %negative
      %zeros = call i35 @llvm.ctlz(i35 %square, i1 false)
      %count = zext i35 %zeros to i64
      keep i64 %count
      %small = trunc i64 %word to i3
      %real = sitofp i3 %small to float
      keep float %real
      %any = freeze i3 poison
      %widened = zext i3 %any to i32
      %spare = lshr i32 %widened, 3
      keep i32 %spare)",
                         {0x7'ffff'fffa}),
              ElementsAre(36, -2, 29, std::bit_cast<std::uint32_t>(2.0F), 0));
}

TEST(Integers, TheWidestOneCarriesThroughEveryLimb) {
  EXPECT_THAT(keptValues(R"(
      %word = input i64 0
      %ones = sext i64 %word to i4096
      %most = lshr i4096 %ones, 1
      %least = add i4096 %most, 1
      %top = lshr i4096 %least, 4032
      %limb = trunc i4096 %top to i64
      keep i64 %limb)",
                         {~0ULL}),
              ElementsAre(1ULL << 63));
}

TEST(Integers, AKernelIgnoresTheSpareBitsOfAnArgument) {
  Longs out(1);
  Program::fromSpirv(translateIr(R"(
      define spir_kernel void @k(i35 %a, ptr addrspace(1) %out) {
        %wide = zext i35 %a to i64
        store i64 %wide, ptr addrspace(1) %out
        ret void
      })"))
      .run("k", {}, {scalar(~std::uint64_t{0}), buffer(out)});
  EXPECT_THAT(out, ElementsAre(0x7'ffff'ffff));
}

TEST(Booleans, VectorsCompareLaneByLane) {
  EXPECT_THAT(keptValues(R"(
      %a = input <4 x i1> 0
      %b = input <4 x i1> 1
      %xor = xor <4 x i1> %a, %b
      keep <4 x i1> %xor
      %same = icmp eq <4 x i1> %a, %b
      keep <4 x i1> %same
      %different = icmp ne <4 x i1> %a, %b
      keep <4 x i1> %different)",
                         {0b1100, 0b1010}),
              ElementsAre(0b0110, 0b1001, 0b0110));
}

TEST(Booleans, CompareAndCountAsNumbers) {
  // The four lanes are the four pairs of values, and each result is their mask.
  std::string body =
      "%bits = input i8 0\n%both = bitcast i8 %bits to <8 x i1>\n"
      "%a = call <4 x i1> @llvm.vector.extract(<8 x i1> %both, i64 0)\n"
      "%b = call <4 x i1> @llvm.vector.extract(<8 x i1> %both, i64 4)\n";
  const std::vector<std::pair<std::string, std::uint64_t>> masks = {
      {"icmp ult", 0b0100}, {"icmp ule", 0b1101}, {"icmp ugt", 0b0010}, {"icmp uge", 0b1011},
      {"icmp slt", 0b0010}, {"icmp sle", 0b1011}, {"icmp sgt", 0b0100}, {"icmp sge", 0b1101},
      {"add", 0b0110},      {"sub", 0b0110},      {"mul", 0b1000}};
  Longs expected;
  for (const auto& [operation, mask] : masks) {
    const std::string name = "%r" + std::to_string(expected.size());
    body += name + " = " + operation + " <4 x i1> %a, %b\nkeep <4 x i1> " + name + "\n";
    expected.push_back(mask);
  }
  EXPECT_EQ(keptValues(body, {0b1100'1010}), expected);
}

TEST(Booleans, TrueIsOneOrMinusOne) {
  EXPECT_THAT(keptValues(R"(
      %true = input i1 1
      %signed = sitofp i1 %true to float
      keep float %signed
      %unsigned = uitofp i1 %true to float
      keep float %unsigned
      %again = fptosi float %signed to i1
      keep i1 %again
      %before = getelementptr i64, ptr addrspace(1) %true.at, i1 %true
      %word = load i64, ptr addrspace(1) %before
      keep i64 %word
      %lane = extractelement <2 x i32> <i32 5, i32 6>, i1 %true
      keep i32 %lane
      %five = insertelement <5 x i8> zeroinitializer, i8 9, i1 %true
      keep <5 x i8> %five)",
                         {77, 1}),
              ElementsAre(0xbf800000, 0x3f800000, 1, 77, 6, 0x900));
}

TEST(Vectors, OfAnyLengthAndOfPointers) {
  EXPECT_THAT(keptValues(R"(
      %bytes = input <7 x i8> 0
      %doubled = add <7 x i8> %bytes, %bytes
      keep <7 x i8> %doubled
      %nibbles = bitcast <7 x i8> %bytes to <14 x i4>
      %reversed = call <14 x i4> @llvm.vector.reverse(<14 x i4> %nibbles)
      keep <14 x i4> %reversed
      %thirds = input <2 x i24> 0
      %halves = bitcast <2 x i24> %thirds to <3 x i16>
      %middle = extractelement <3 x i16> %halves, i32 1
      keep i16 %middle
      %packed = input <3 x i12> 0
      %spread = zext <3 x i12> %packed to <3 x i16>
      keep <3 x i16> %spread
      %pointers = getelementptr i8, ptr addrspace(1) %in, <2 x i32> <i32 6, i32 2>
      %variable = alloca <2 x ptr addrspace(1)>
      store <2 x ptr addrspace(1)> %pointers, ptr %variable
      %second = getelementptr ptr addrspace(1), ptr %variable, i32 1
      %pointer = load ptr addrspace(1), ptr %second
      %byte = load i8, ptr addrspace(1) %pointer
      keep i8 %byte)",
                         {0xff'07'06'05'04'03'02'81}),
              ElementsAre(0x0e'0c'0a'08'06'04'02, 0x18'20'30'40'50'60'70, 0x0403, 0x0504'0030'0281, 3));
}

TEST(WideIntegers, LongProductsAgreeWithLongMultiplication) {
  constexpr std::size_t kWords = 16;
  std::mt19937_64 random(1);
  for (const std::size_t bits : {513, 640, 1000, 1024}) {
    Longs factors(2 * kWords);
    for (std::uint64_t& word : factors) word = random() % 3 == 0 ? ~std::uint64_t{0} : random();
    Longs product(kWords);
    for (std::size_t i = 0; i < kWords; ++i) {
      Wide carry = 0;
      for (std::size_t j = 0; i + j < kWords; ++j, carry >>= 64) {
        carry += Wide{factors[i]} * factors[kWords + j] + product[i + j];
        product[i + j] = static_cast<std::uint64_t>(carry);
      }
    }
    product.resize((bits + 63) / 64);
    product.back() &= ~std::uint64_t{0} >> (-bits % 64);
    const std::string type = " i" + std::to_string(bits);
    std::string body = "%a = input i1024 0\n%b = input i1024 16\n%p = mul i1024 %a, %b\n";
    if (bits != 1024) {
      body = "%a = input i1024 0\n%b = input i1024 16\n%x = trunc i1024 %a to" + type + "\n%y = trunc i1024 %b to" +
             type + "\n%z = mul" + type + " %x, %y\n%p = zext" + type + " %z to i1024\n";
    }
    body += "%words = bitcast i1024 %p to <16 x i64>\n";
    for (std::size_t i = 0; i < product.size(); ++i) {
      const std::string word = "%w" + std::to_string(i);
      body += word + " = extractelement <16 x i64> %words, i32 " + std::to_string(i) + "\nkeep i64 " + word + "\n";
    }
    EXPECT_EQ(keptValues(body, factors), product) << bits;
  }
}

TEST(LongTables, KeepTheirOrderWhileTheirFunctionsAreReplaced) {
  constexpr int kFunctions = 70;
  std::string globals;
  std::string entries;
  for (int i = 0; i < kFunctions; ++i) {
    const std::string n = std::to_string(i);
    globals += "define internal spir_func i7 @f" + n + "() { ret i7 " + n + " }\n";
    entries += (i == 0 ? "" : ", ") + ("{i8, ptr} {i8 " + n + ", ptr @f" + n + "}");
  }
  globals +=
      "@table = internal addrspace(2) constant {i8, [70 x {i8, ptr}]} {i8 1, [70 x {i8, ptr}] [" + entries + "]}";
  for (const std::uint64_t i : {0, 33, 69}) {
    EXPECT_THAT(keptValues(R"(
        %i = input i32 0
        %row = getelementptr {i8, [70 x {i8, ptr}]}, ptr addrspace(2) @table, i32 0, i32 1, i32 %i
        %tag = load i8, ptr addrspace(2) %row
        keep i8 %tag
        %slot = getelementptr i8, ptr addrspace(2) %row, i32 8
        %function = load ptr, ptr addrspace(2) %slot
        %result = call spir_func i7 %function()
        keep i7 %result)",
                           {i}, globals),
                ElementsAre(i, i));
  }
}

}  // namespace
}  // namespace ocl2spv::test
