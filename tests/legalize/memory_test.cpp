// Memory keeps the layout of the module, whatever stands in for its types.
#include <gmock/gmock.h>

#include <cstring>
#include <numeric>
#include <utility>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using std::to_string;
using testing::ElementsAre;

TEST(Memory, AStoreTouchesOnlyItsOwnBytes) {
  const Bytes written = writtenBytes(R"(
      %a = input i24 0
      store i24 %a, ptr addrspace(1) %out
      %b = input i72 0
      %at4 = getelementptr i8, ptr addrspace(1) %out, i32 4
      store volatile i72 %b, ptr addrspace(1) %at4, align 4
      %c = input <3 x i16> 0
      %narrow = trunc <3 x i16> %c to <3 x i12>
      %at14 = getelementptr i8, ptr addrspace(1) %out, i32 14
      store <3 x i12> %narrow, ptr addrspace(1) %at14, align 2)",
                                     {0x0807060504030201, 9}, Bytes(20, 0xee));
  EXPECT_THAT(written, ElementsAre(1, 2, 3, 0xee, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0xee, 0x01, 0x32, 0x40, 0x05, 0x06, 0xee));
}

// By SPIR's data layout, the members lie at 0, 4, 8, 16, 32 and 64, and the size is 96.
constexpr const char* kRecord = R"(
    %record = type { i1, i17, [2 x <3 x i1>], i65, <5 x i32>, i8 }
    @table = addrspace(2) constant [2 x %record] [%record zeroinitializer,
        %record { i1 true, i17 -2, [2 x <3 x i1>] [<3 x i1> <i1 1, i1 0, i1 1>, <3 x i1> <i1 0, i1 1, i1 1>],
                  i65 18446744073709551623, <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>, i8 42 }])";
const Longs kRecordWords = {0x0001fffe'00000001, 0x0605, 7, 1, 0x2'00000001, 0x4'00000003, 5, 0, 42, 0, 0, 0};

Bytes bytesOf(const Longs& words) {
  Bytes bytes(words.size() * 8);
  std::memcpy(bytes.data(), words.data(), bytes.size());
  return bytes;
}

TEST(Memory, ABitcastBetweenOddVectorsMovesNoBit) {
  const Longs input = {0x0123456789abcdef, 0xf0e1d2c3b4a59687, 0x1122334455667788, 0x99aabbccddeeff00, 0x5a};
  EXPECT_EQ(writtenBytes(R"(
      %wide = input <3 x i88> 0
      %narrow = bitcast <3 x i88> %wide to <24 x i11>
      store <24 x i11> %narrow, ptr addrspace(1) %out, align 8)",
                         input, Bytes(40)),
            bytesOf(input));
}

TEST(Memory, AnInitialiserAndAStoreFollowTheDataLayout) {
  Longs twice = kRecordWords;
  twice.insert(twice.end(), kRecordWords.begin(), kRecordWords.end());
  const std::string globals = std::string(kRecord) + R"(
      define void @copy(ptr sret(%record) %result, ptr byval(%record) %source) noinline {
        %value = load %record, ptr %source
        store %record %value, ptr %result
        store i1 false, ptr %source
        ret void
      })";
  EXPECT_EQ(writtenBytes(R"(
      %one = input i32 0
      %row = getelementptr %record, ptr addrspace(2) @table, i32 %one
      call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(2) %row, i7 96, i1 false)
      %source = alloca %record
      %result = alloca %record, i3 1
      call void @llvm.memcpy(ptr %source, ptr addrspace(2) getelementptr (%record, ptr addrspace(2) @table, i32 1), i32 96, i1 false)
      call void @copy(ptr sret(%record) %result, ptr byval(%record) %source)
      %value = load %record, ptr %result
      %second = getelementptr %record, ptr addrspace(1) %out, i32 %one
      store %record %value, ptr addrspace(1) %second, align 8)",
                         {1}, Bytes(192), globals),
            bytesOf(twice));
}

TEST(Memory, ALongTableIsRepacked) {
  constexpr unsigned kLength = 70000;
  std::string elements;
  for (unsigned i = 0; i < kLength; ++i) elements += static_cast<char>('a' + i % 23);
  const std::string globals =
      "@table = addrspace(2) constant { i32, [70000 x i8], i64 } { i32 1, [70000 x i8] c\"" + elements + "\", i64 9 }";
  const Longs indices = {0, 32767, 32768, 65535, 65536, kLength - 1};
  std::string body;
  Longs expected;
  for (const std::uint64_t index : indices) {
    const std::string name = "%i" + to_string(expected.size());
    body += name + " = input i64 " + to_string(expected.size()) + "\n" + name +
            ".element = getelementptr { i32, [70000 x i8] }, ptr addrspace(2) @table, i32 0, i32 1, i64 " + name +
            "\n" + name + ".value = load i8, ptr addrspace(2) " + name + ".element\nkeep i8 " + name + ".value\n";
    expected.push_back(elements[index]);
  }
  body += "%last = load i64, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @table, i32 70008)\nkeep i64 %last";
  expected.push_back(9);
  EXPECT_EQ(keptValues(body, indices, globals), expected);
}

/// A memset, a memmove down and a memmove up, each in an area of its own.
void expectSetAndMove(unsigned alignment, unsigned length, const std::string& lengthOperand) {
  constexpr unsigned kArea = 256;
  Bytes before(kArea * 3);
  std::iota(before.begin(), before.end(), 0);
  Bytes expected = before;
  std::string body =
      "%length = input i64 0\n%zero = input i64 1\n%same = getelementptr i8, ptr addrspace(1) %out, i64 %zero\n";
  // A hidden pointer's place is known only at run time, and so is the direction of a move from it.
  const auto pointer = [&](unsigned offset, bool isHidden = false) {
    const std::string name = "%at" + to_string(offset);
    body += name + " = getelementptr i8, ptr addrspace(1) " + (isHidden ? "%same" : "%out") + ", i32 " +
            to_string(offset) + "\n";
    return "ptr addrspace(1) align " + to_string(alignment) + " " + name;
  };
  const std::string filled = pointer(0);
  body += "call void @llvm.memset(" + filled + ", i8 -91, i64 " + lengthOperand + ", i1 false)\n";
  std::memset(expected.data(), 0xa5, length);
  for (const auto& [to, from] : {std::pair(kArea, kArea + 8), std::pair(2 * kArea + 8, 2 * kArea)}) {
    const std::string destination = pointer(to);
    const std::string source = pointer(from, /*isHidden=*/alignment < 8 || lengthOperand == "%length");
    body += "call void @llvm.memmove(" + destination + ", " + source + ", i64 " + lengthOperand + ", i1 false)\n";
    std::memmove(&expected[to], &expected[from], length);
  }
  EXPECT_THAT(writtenBytes(body, {length, 0}, before), testing::ElementsAreArray(expected)) << body;
}

TEST(Memory, MemsetAndMemmoveAgreeWithTheCLibrary) {
  expectSetAndMove(1, 13, "13");
  expectSetAndMove(8, 24, "24");
  expectSetAndMove(8, 200, "200");
  expectSetAndMove(4, 203, "203");
  expectSetAndMove(8, 0, "%length");
  expectSetAndMove(8, 77, "%length");
}

TEST(Memory, PatternsMasksAndInactiveLanes) {
  EXPECT_THAT(keptValues(R"(
      %count = input i64 0
      %area = alloca [2 x i64]
      store [2 x i64] zeroinitializer, ptr %area
      call void @llvm.experimental.memset.pattern(ptr align 8 %area, i16 258, i64 %count, i1 false)
      %inside = getelementptr i8, ptr %area, i64 %count
      %start = call ptr @llvm.ptrmask(ptr %inside, i64 -8)
      %filled = load i64, ptr %start
      keep i64 %filled
      %mask = input <2 x i1> 1
      %pointers = insertelement <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %in, i32 1
      %gathered = call <2 x i32> @llvm.masked.gather(<2 x ptr addrspace(1)> align 4 %pointers, <2 x i1> %mask, <2 x i32> splat (i32 7))
      keep <2 x i32> %gathered)",
                         {3, 0b10}),
              ElementsAre(0x0102'0102'0102, 0x3'00000007));
}

constexpr const char* kPrivateTables = R"(
    @odd = private constant [3 x i32] [i32 1, i32 3, i32 5]
    @even = private constant [3 x i32] [i32 2, i32 4, i32 6])";

TEST(AddressSpaceZero, PointersFollowTheirTables) {
  EXPECT_THAT(keptValues(R"(
      %flag = input i1 0
      %table = select i1 %flag, ptr getelementptr (i32, ptr @odd, i32 1), ptr @even
      %element = getelementptr i32, ptr %table, i32 1
      %value = load i32, ptr %element
      keep i32 %value
      %copy = alloca i64
      call void @llvm.memmove(ptr %copy, ptr @even, i32 8, i1 false)
      %pair = load i64, ptr %copy
      keep i64 %pair)",
                         {1}, kPrivateTables),
              ElementsAre(5, 0x4'00000002));
}

TEST(AddressSpaceZero, ATableThatMixesWithPrivatePointersIsCopied) {
  EXPECT_THAT(keptValues(R"(
      %flag = input i1 0
      %own = alloca [3 x i32]
      %table = select i1 %flag, ptr @odd, ptr %own
      %value = call i32 @last(ptr %table)
      keep i32 %value)",
                         {1}, std::string(kPrivateTables) + R"(
      define i32 @last(ptr %table) {
        %element = getelementptr i32, ptr %table, i32 2
        %value = load i32, ptr %element
        ret i32 %value
      })"),
              ElementsAre(5));
}

TEST(AddressSpaceZero, AWrittenVariableIsShared) {
  SKIP_WITHOUT(kGlobalVariables);
  EXPECT_THAT(keptValues(R"(
      call void @bump()
      call void @bump()
      %value = load i32, ptr addrspace(4) addrspacecast (ptr @counter to ptr addrspace(4))
      keep i32 %value)",
                         {0}, R"(
      @counter = internal global i32 40
      define void @bump() noinline {
        %old = load i32, ptr @counter
        %new = add i32 %old, 1
        store i32 %new, ptr @counter
        ret void
      })"),
              ElementsAre(42));
}

TEST(Constants, ExpressionsThatSpirvLacksAreComputed) {
  EXPECT_THAT(keptValues(R"(
      keep i64 sub (i64 ptrtoint (ptr addrspace(2) getelementptr (i33, ptr addrspace(2) @words, i32 2) to i64), i64 ptrtoint (ptr addrspace(2) @words to i64))
      %pair = freeze { i32, <2 x i64> } { i32 1, <2 x i64> <i64 0, i64 add (i64 ptrtoint (ptr addrspace(2) @words to i64), i64 8)> }
      %lanes = extractvalue { i32, <2 x i64> } %pair, 1
      %address = extractelement <2 x i64> %lanes, i32 1
      %pointer = inttoptr i64 %address to ptr addrspace(2)
      %second = load i64, ptr addrspace(2) %pointer
      keep i64 %second
      %low = zext i3 ptrtoint (ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @words, i32 13) to i3) to i32
      keep i32 %low)",
                         {0}, "@words = addrspace(2) constant [3 x i64] [i64 10, i64 20, i64 30], align 8"),
              ElementsAre(16, 20, 5));
}

TEST(Constants, TheLowestBitOfAnAddressIsComputed) {
  EXPECT_THAT(keptValues(R"(
      keep i1 ptrtoint (ptr addrspace(2) @word to i1)
      %odd = ptrtoint ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @word, i32 3) to i1
      keep i1 %odd)",
                         {0}, "@word = addrspace(2) constant i64 7, align 8"),
              ElementsAre(0, 1));
}

TEST(Constants, ATableCastOutOfConstantMemoryIsCopied) {
  EXPECT_THAT(
      keptValues(R"(
      %index = input i32 0
      %a = getelementptr i32, ptr addrspace(1) addrspacecast (ptr addrspace(2) @table to ptr addrspace(1)), i32 %index
      %global = load i32, ptr addrspace(1) %a
      keep i32 %global
      %b = getelementptr i32, ptr addrspacecast (ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i32 1) to ptr), i32 %index
      %private = load i32, ptr %b
      keep i32 %private
      %generic = load i32, ptr addrspace(4) addrspacecast (ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i32 3) to ptr addrspace(4))
      keep i32 %generic
      %constant = load i32, ptr addrspace(2) @table
      keep i32 %constant
      %c = getelementptr i32, ptr addrspace(2) @table, i32 %index
      %cast = addrspacecast ptr addrspace(2) %c to ptr addrspace(1)
      %next = getelementptr i32, ptr addrspace(1) %cast, i32 2
      %late = load i32, ptr addrspace(1) %next
      keep i32 %late)",
                 {1}, "@table = private unnamed_addr addrspace(2) constant [4 x i32] [i32 4, i32 8, i32 1, i32 9]"),
      ElementsAre(8, 1, 9, 4, 9));
}

TEST(Constants, AnEmptyArrayStillPadsItsNeighbours) {
  EXPECT_THAT(keptValues(R"(
      %index = input i32 0
      %at = getelementptr i8, ptr addrspace(2) @records, i32 %index
      %byte = load i8, ptr addrspace(2) %at
      keep i8 %byte)",
                         {12}, R"(
      %record = type { i8, [0 x i32], i8 }
      @records = addrspace(2) constant [2 x %record] [%record { i8 1, [0 x i32] zeroinitializer, i8 2 },
                                                      %record { i8 3, [0 x i32] zeroinitializer, i8 4 }])"),
              ElementsAre(4));
}

TEST(Memory, AStructWithMoreMembersThanSpirvAllowsIsAddressedInBytes) {
  std::string type = "%record = type { i8";
  for (unsigned i = 0; i < 17000; ++i) type += ", i16";
  Longs input(4251);
  input.back() = 77;
  EXPECT_THAT(keptValues(R"(
      %last = getelementptr %record, ptr addrspace(1) %in, i32 0, i32 17000
      %value = load i16, ptr addrspace(1) %last
      keep i16 %value)",
                         input, type + " }"),
              ElementsAre(77));
}

TEST(Memory, ACopySeesAStoreThatALaterOneOverwrites) {
  std::vector<std::uint64_t> out(4);
  Program::fromSpirv(translateSource(R"(
      typedef struct { uchar tag; ulong wide; } Short;
      typedef struct { uchar tag; ulong wide, rest[40]; } Long;
      void copy(Short* to, Short* from) { *to = *from; }
      kernel void k(global ulong* out, global Long* far, ulong x) {
        Short a, b, c;
        a.wide = x; b = a; a.wide = 1; copy(&c, &a); a.wide = 2;
        Long d, e, f;
        Long* alias = &d;
        d.wide = x; e = d; do { alias->wide = 3; } while (0);
        far->wide = x; f = *far; far->wide = 4;
        out[0] = b.wide; out[1] = c.wide; out[2] = e.wide; out[3] = f.wide;
      })",
                                     {.flags = "-O0"}))
      .run("k", {}, {buffer(out), buffer(Longs(42)), scalar(std::uint64_t{77})});
  EXPECT_THAT(out, ElementsAre(77, 1, 77, 77));
}

TEST(Memory, PrivateVariablesThatAreAddressedInBytesAndNeverRead) {
  EXPECT_THAT(keptValues(R"(
      %from = alloca i256
      %to = alloca i256
      %nothing = load i256, ptr %from
      store i256 %nothing, ptr %to
      keep i32 1)",
                         {0}),
              ElementsAre(1));
}

TEST(Copy, OfALengthThatComesToZeroCopiesNothing) {
  EXPECT_EQ(writtenBytes(R"(
      %none = call spir_func i64 @_Z13get_global_idj(i32 42)
      call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %none, i1 false))",
                         {1}, Bytes(8, 7), "declare spir_func i64 @_Z13get_global_idj(i32)"),
            Bytes(8, 7));
}

}  // namespace
}  // namespace ocl2spv::test
