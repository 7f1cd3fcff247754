// Switches, phis, selects and calls.
#include <gmock/gmock.h>

#include "harness/runtime.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using std::to_string;
using testing::ElementsAre;

/// Calls `@choose` with each input as `type`.
Longs choices(const std::string& type, const Longs& input, unsigned wordsEach, const std::string& function) {
  std::string body;
  for (std::size_t word = 0; word < input.size(); word += wordsEach) {
    const std::string name = "%x" + to_string(word);
    body += name + " = input " + type + " " + to_string(word) + "\n" + name + ".choice = call i32 @choose(" + type +
            " " + name + ")\nkeep i32 " + name + ".choice\n";
  }
  return keptValues(body, input, function);
}

TEST(Switch, WithMoreCasesThanSpirvAllows) {
  SKIP_ON_VULKAN("lavapipe takes a minute to compile it");
  // Runs of 1,000 cases share a target, which keeps the runtime's compiler quick. One run crosses the limit.
  std::string cases;
  std::string direct;
  for (unsigned label = 0; label < 17000; ++label) {
    const bool isDirect = label == 5 || label == 16382 || label == 16383;
    cases += "i32 " + to_string(label) + ", label %" +
             (isDirect                ? "end"
              : label / 1000 % 2 == 0 ? "even"
                                      : "odd") +
             "\n";
    if (isDirect) direct += "[ 3, %entry ], ";
  }
  const std::string function = "define i32 @choose(i32 %x) noinline {\nentry:\nswitch i32 %x, label %end [" + cases +
                               R"(]
      even: br label %end
      odd: br label %end
      end: %choice = phi i32 )" +
                               direct + "[ 3, %entry ], [ 2, %even ], [ 1, %odd ]\nret i32 %choice\n}";
  EXPECT_THAT(choices("i32", {0, 5, 15999, 16381, 16382, 16383, 16384, 16999, 17000}, 1, function),
              ElementsAre(2, 3, 1, 2, 3, 3, 2, 2, 3));
}

TEST(Switch, OnAWideIntegerLooksAtEveryLimb) {
  EXPECT_THAT(choices("i72", {5, 0, 5, 1, 5, 2, ~0ULL, 0xff}, 2, R"(
      define i32 @choose(i72 %x) {
        switch i72 %x, label %other [ i72 5, label %low  i72 18446744073709551621, label %high  i72 -1, label %ones ]
        low: ret i32 1
        high: ret i32 2
        ones: ret i32 3
        other: ret i32 4
      })"),
              ElementsAre(1, 2, 4, 3));
}

TEST(Switch, OnABoolean) {
  EXPECT_THAT(choices("i1", {0, 1}, 1, R"(
      define i32 @choose(i1 %x) {
        switch i1 %x, label %no [ i1 true, label %yes ]
        no: ret i32 7
        yes: ret i32 8
      })"),
              ElementsAre(7, 8));
}

TEST(Control, PhisSwapAndUnreachableCodeIsIgnored) {
  EXPECT_THAT(keptValues(R"(
      %turns = input i8 0
      br label %loop
    dead:
      %itself = add i70 %itself, 1
      br label %loop
    loop:
      %left = phi i8 [ %turns, %entry ], [ %fewer, %loop ], [ 0, %dead ]
      %a = phi i70 [ 0, %entry ], [ %b, %loop ], [ %itself, %dead ]
      %b = phi i70 [ 1, %entry ], [ %sum, %loop ], [ undef, %dead ]
      %sum = add i70 %a, %b
      %fewer = sub i8 %left, 1
      %isDone = icmp eq i8 %left, 0
      br i1 %isDone, label %done, label %loop
    done:
      %high = lshr i70 %a, 8
      %word = trunc i70 %high to i64
      keep i64 %word)",
                         {100}),
              ElementsAre(1383690813200241855));  // The 100th Fibonacci number, 354224848179261915075, over 256.
}

TEST(Control, AggregatesAreSelected) {
  EXPECT_THAT(keptValues(R"(
      %true = input i1 0
      %false = input i1 1
      %flat = select i1 %true, { i8, i33 } { i8 1, i33 2 }, { i8, i33 } { i8 3, i33 4 }
      %member = extractvalue { i8, i33 } %flat, 1
      keep i33 %member
      %nested = select i1 %false, [2 x [2 x i16]] zeroinitializer, [2 x [2 x i16]] [[2 x i16] [i16 1, i16 2], [2 x i16] [i16 3, i16 4]]
      keep [2 x [2 x i16]] %nested)",
                         {1, 0}),
              ElementsAre(2, 0x4'0003'0002'0001));
}

TEST(Control, ATrapKeepsTheCheckThatLeadsToIt) {
  EXPECT_THAT(keptValues(R"(
      %isBad = input i1 0
      keep i32 1
      br i1 %isBad, label %bad, label %good
    bad:
      call void @llvm.trap()
      unreachable
    good:
      keep i32 2)",
                         {1}),
              ElementsAre(1, 0));
}

}  // namespace
}  // namespace ocl2spv::test
