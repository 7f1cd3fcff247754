// The forms that help a GPU's compiler must leave the values alone.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

// States that jump anywhere make loops with many entries, within each other.
TEST(IrreducibleLoops, RandomStateMachinesTakeTheHostsPath) {
  constexpr unsigned kStates = 9;
  constexpr unsigned kMachines = 6;
  constexpr unsigned kItems = 16;
  std::mt19937 random(1);
  std::string source = "kernel void k(global uint* out) {\n";
  std::vector<std::uint32_t> expected;
  for (unsigned machine = 0; machine < kMachines; ++machine) {
    const auto label = [&](unsigned state) { return "s" + std::to_string(machine * 100 + state); };
    std::vector<std::array<unsigned, 3>> next(kStates);
    source += "{ uint a = get_global_id(0), n = 0;\n";
    for (unsigned state = 0; state < kStates; ++state) {
      for (unsigned& target : next[state]) target = random() % kStates;
      source += label(state) + ": a = a * 5 + " + std::to_string(state) + " + (a >> 3); if (++n > 20) goto " +
                label(99) + "; switch (a % 4) { case 0: goto " + label(next[state][0]) + "; case 1: goto " +
                label(next[state][1]) + "; default: goto " + label(next[state][2]) + "; }\n";
    }
    source += label(99) + ": out[" + std::to_string(machine * kItems) + " + get_global_id(0)] = a; }\n";
    for (std::uint32_t item = 0; item < kItems; ++item) {
      std::uint32_t a = item;
      for (unsigned n = 0, state = 0; n <= 20; ++n) {
        a = a * 5 + state + (a >> 3);
        state = next[state][std::min(a % 4, 2U)];
      }
      expected.push_back(a);
    }
  }
  for (const char* flags : {"-O0", "-O2"}) {
    std::vector<std::uint32_t> out(expected.size());
    Program::fromSpirv(translateSource(source + "}", {.flags = flags})).run("k", {.global = {kItems}}, {buffer(out)});
    EXPECT_EQ(out, expected) << flags;
  }
}

// Each statement may take its index from the array itself, and may go through a pointer into its middle.
TEST(ShortArrays, RandomAccessesLeaveTheHostsContents) {
  constexpr unsigned kItems = 16;
  std::mt19937 random(2);
  std::string source = "kernel void k(global uint* out) {\n const uint id = get_global_id(0);\n";
  std::vector<std::uint32_t> expected;
  for (unsigned length = 2; length <= 5; ++length) {
    const auto text = [](std::size_t number) { return std::to_string(number); };
    std::vector<std::vector<std::uint32_t>> arrays(kItems);
    source += "{ uint a[" + text(length) + "];\n";
    for (unsigned cell = 0; cell < length; ++cell) {
      source += "a[" + text(cell) + "] = id * 7 + " + text(cell) + ";\n";
      for (unsigned item = 0; item < kItems; ++item) arrays[item].push_back(item * 7 + cell);
    }
    for (unsigned statement = 0; statement < 6; ++statement) {
      const unsigned middle = random() % length;
      const unsigned shift = random() % 100;
      const std::string place = "(id + " + text(shift) + ") % " + text(length);
      source += "(a + " + text(middle) + ")[(int)(a[" + place + "] % " + text(length) + ") - " + text(middle) +
                "] += 3 * a[" + text(middle) + "] + 1;\n";
      for (unsigned item = 0; item < kItems; ++item) {
        std::vector<std::uint32_t>& a = arrays[item];
        a[a[(item + shift) % length] % length] += 3 * a[middle] + 1;
      }
    }
    for (unsigned cell = 0; cell < length; ++cell) {
      source += "out[" + text(expected.size()) + " + id] = a[" + text(cell) + "];\n";
      for (const std::vector<std::uint32_t>& a : arrays) expected.push_back(a[cell]);
    }
    source += "}\n";
  }
  std::vector<std::uint32_t> out(expected.size());
  Program::fromSpirv(translateSource(source + "}")).run("k", {.global = {kItems}}, {buffer(out)});
  EXPECT_EQ(out, expected);
}

TEST(ShortArrays, ColumnsPairsAndIndicesFromTheArrayItself) {
  std::vector<int> cells{0, 0, 0, 0};
  const Words module = translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %p, i8 %minusOne, i32 %one) {
      %a = alloca [2 x [2 x i32]], align 8
      %second = getelementptr inbounds i8, ptr %a, i64 8
      call void @llvm.memset.p0.i64(ptr %second, i8 2, i64 8, i1 false)
      store <2 x i32> <i32 10, i32 1>, ptr %a, align 8
      %column = getelementptr inbounds [2 x [2 x i32]], ptr %a, i64 0, i32 %one, i64 1
      store i32 15, ptr %column
      %before = getelementptr inbounds i32, ptr %second, i8 %minusOne
      %index = load i32, ptr %before
      %row = getelementptr inbounds <2 x i32>, ptr %a, i32 %index
      %pair = load <2 x i32>, ptr %row
      store <2 x i32> %pair, ptr addrspace(1) %p, align 4
      %first = getelementptr inbounds <2 x i32>, ptr %second, i8 %minusOne
      %swapped = shufflevector <2 x i32> %pair, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
      store <2 x i32> %swapped, ptr %first
      %middle = getelementptr inbounds i8, ptr %a, i64 4
      %across = load <2 x i32>, ptr %middle, align 4
      %q = getelementptr inbounds i8, ptr addrspace(1) %p, i64 8
      store <2 x i32> %across, ptr addrspace(1) %q, align 4
      ret void
    })");
  EXPECT_EQ(ModuleView(module).count(spv::Op::OpTypeArray), 0);
  Program::fromSpirv(module).run("k", {}, {buffer(cells), scalar(std::int8_t{-1}), scalar(1)});
  EXPECT_THAT(cells, testing::ElementsAre(0x02020202, 15, 0x02020202, 0x02020202));
}

// Only a sum that cannot wrap may be widened.
TEST(IndexSums, ReachTheSameCells) {
  std::vector<int> cells{10, 11, 12, 13, 0, 0};
  Program::fromSpirv(translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %p, i32 %most, i32 %least) {
      %first = add nsw i32 %most, -2147483645
      %second = add nsw i32 %first, -1
      %exact = sext i32 %second to i64
      %from = getelementptr i32, ptr addrspace(1) %p, i64 %exact
      %value = load i32, ptr addrspace(1) %from
      %wrapped = add i32 %least, -2147483644
      %wide = sext i32 %wrapped to i64
      %to = getelementptr i32, ptr addrspace(1) %p, i64 %wide
      store i32 %value, ptr addrspace(1) %to
      ret void
    })"))
      .run("k", {}, {buffer(cells), scalar(INT32_MAX), scalar(INT32_MIN)});
  EXPECT_THAT(cells, testing::ElementsAre(10, 11, 12, 13, 11, 0));
}

// In each turn the two pointers are apart, but each turn reads what the one before has written.
TEST(AliasScopes, APromiseForOneTurnDoesNotReachTheNext) {
  if (Device::current().isMesa()) GTEST_SKIP() << "the device lacks SPV_INTEL_memory_access_aliasing";
  std::vector<int> cells(20, 1);
  Program::fromSpirv(translateSource(R"(
    static void twice(global int* restrict to, global const int* restrict from) { to[0] = 2 * from[0]; to[1] = 3 * from[1]; }
    kernel void k(global int* p, int step) {
      twice(p + 18, p + step);
      __attribute__((opencl_unroll_hint(1))) for (int i = 0; i < 8; ++i) twice(p + (i + 1) * step, p + 2 * i);
      __builtin_assume(step > 1);
    })",
                                     {}, granting({"SPV_INTEL_memory_access_aliasing", "SPV_KHR_expect_assume"})))
      .run("k", {}, {buffer(cells), scalar(2)});
  EXPECT_THAT(std::vector(cells.begin() + 16, cells.end()), testing::ElementsAre(256, 6561, 2, 3));
}

}  // namespace
}  // namespace ocl2spv::test
