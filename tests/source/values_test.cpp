// What the front end leaves out or merges before optimising must not change a value.
#include <gmock/gmock.h>
#include <ocl2spv/source.hpp>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using Numbers = std::vector<int>;

Numbers resultsOf(const Words& words, const char* kernel) {
  requireValid(words, withDevice({}).target);
  Numbers values{1, 2, 3, 4};
  const std::array<int, 2> pair{10, 100};
  Program::fromSpirv(words).run(kernel, {.global = {4}, .local = {4}}, {buffer(values), scalar(pair)});
  return values;
}

constexpr std::string_view kTwoKernels = R"(
    typedef struct { int first, second; } Pair;
    int unreached(int x) { return unreached(x - 1) * 3; }
    __attribute__((noinline)) int square(int x) { return x * x; }
    kernel void inner(global int* restrict values, Pair pair) {
      pair.first += square(values[get_global_id(0)]);
      values[get_global_id(0)] = pair.first;
    }
    kernel void outer(global int* values, Pair pair) {
      local int shared[4];
      inner(values, pair);
      shared[get_local_id(0)] = values[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      values[get_global_id(0)] = shared[3 - get_local_id(0)] + pair.first * pair.second;
    })";

TEST(BuiltPrograms, KernelsThatCallKernelsKeepTheirValues) {
  for (const char* level : {"", "-g", "-cl-opt-disable", "-O1 -g"}) {
    const SourceResult result = build({.text = kTwoKernels, .buildOptions = level}, withDevice({}));
    ASSERT_TRUE(result.ok()) << result.log;
    EXPECT_EQ(resultsOf(result.words, "inner"), (Numbers{11, 14, 19, 26})) << level;
    EXPECT_EQ(resultsOf(result.words, "outer"), (Numbers{1026, 1019, 1014, 1011})) << level;
  }
}

TEST(BuiltPrograms, OnesCompiledApartCallEachOther) {
  const SourceResult callee = ocl2spv::compile({.text = kTwoKernels}, withDevice({}));
  const SourceResult caller = ocl2spv::compile({.text = R"(
      typedef struct { int first, second; } Pair;
      int square(int);
      kernel void inner(global int* restrict values, Pair pair);
      kernel void k(global int* values, Pair pair) {
        inner(values, pair);
        values[get_global_id(0)] += square(pair.second);
      })"},
                                               withDevice({}));
  const std::vector<Input> objects{{"caller", caller.bitcode}, {"callee", callee.bitcode}};
  EXPECT_EQ(resultsOf(translate(objects, withDevice({})).words, "k"), (Numbers{10011, 10014, 10019, 10026}));
}

TEST(BuiltPrograms, PrecompiledOnesOfAnyLevelLink) {
  for (const char* level : {"", "-g", "-cl-opt-disable", "-O2"}) {
    const SourceResult callee =
        precompile({.text = std::string(kTwoKernels) +
                            "inline int next(int x) { return x + 1000; } int far(int x) { return next(x); }",
                    .buildOptions = level},
                   withDevice({}));
    const SourceResult caller = precompile({.text = R"(
        typedef struct { int first, second; } Pair;
        inline int next(int x) { return x + 1; }
        int square(int), far(int);
        kernel void inner(global int* restrict values, Pair pair);
        kernel void k(global int* values, Pair pair) {
          inner(values, pair);
          values[get_global_id(0)] += far(square(pair.second)) + next(pair.first);
        })"},
                                           withDevice({}));
    const std::vector<Input> objects{{"caller", caller.bitcode}, {"callee", callee.bitcode}};
    const SourceResult linked = link(objects, withDevice({.trustInput = true}));
    ASSERT_EQ(linked.log, "");
    EXPECT_EQ(resultsOf(linked.words, "k"), (Numbers{11022, 11025, 11030, 11037})) << level;
  }
}

TEST(BuiltPrograms, BitcodeOfAnotherProducerLinksWithSource) {
  const std::string other = R"(
      target triple = "spir64"
      define i32 @twice(i32 %x) noinline { %y = shl i32 %x, 1 ret i32 %y }
      define spir_kernel void @inner(ptr addrspace(1) %p) noinline { store i32 50, ptr addrspace(1) %p ret void }
      define spir_func void @fifty(ptr addrspace(1) %p) { call spir_kernel void @inner(ptr addrspace(1) %p) ret void })";
  const SourceResult own = precompile({.text = R"(
      int twice(int); void fifty(global int*);
      kernel void k(global int* values, int2 pair) {
        global int* mine = values + get_global_id(0);
        int before = twice(*mine);
        fifty(mine);
        *mine += before;
      })"},
                                      withDevice({}));
  const std::vector<Input> objects{{"own", own.bitcode}, {"other", other}};
  const SourceResult linked = link(objects, withDevice({.kernels = {"k"}, .trustInput = true}));
  ASSERT_EQ(linked.log, "");
  EXPECT_EQ(resultsOf(linked.words, "k"), (Numbers{52, 54, 56, 58}));
}

TEST(BuiltPrograms, AKernelThatIsOnlyCalledStillCopiesItsStructs) {
  const SourceResult object = precompile({.text = R"(
      typedef struct { int first, second; } Pair;
      kernel void other(global int* values, Pair one, Pair two) { one.first = 7; two.first = 9; values[get_global_id(0)] = one.first; }
      kernel void k(global int* values, Pair pair) { other(values, pair, pair); })"},
                                         withDevice({}));
  const std::vector<Input> objects{{"object", object.bitcode}};
  EXPECT_EQ(resultsOf(link(objects, withDevice({.kernels = {"k"}, .trustInput = true})).words, "k"), Numbers(4, 7));
}

TEST(BuiltPrograms, WhatLlvmsOptimiserRemovesIsNoObstacle) {
  for (const char* text :
       {"int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); } int f(int x) { return gcd(x, 2); }",
        "int missing(void); __attribute__((noinline)) static int g(int x, int more) { return more ? missing() : 2 - x "
        "% 2; }"
        "int f(int x) { return g(x, 0); }"}) {
    const SourceResult result =
        build({.text = std::string(text) +
                       "kernel void k(global int* v, int2 pair) { v[get_global_id(0)] = f(v[get_global_id(0)]); }"},
              withDevice({}));
    ASSERT_EQ(result.log, "");
    EXPECT_EQ(resultsOf(result.words, "k"), (Numbers{1, 2, 1, 2}));
  }
}

TEST(BuiltPrograms, AClampAcrossTypesKeepsANegativeZero) {
  const SourceResult result = build({.text = R"(
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      kernel void k(global float* floats, global double* doubles) {
        double wide = floats[0], other = doubles[0];
        floats[0] = wide < 0 ? 0 : wide;
        floats[1] = wide > 0 ? 0 : wide;
        floats[2] = other < 0 ? 0 : (float)other;
        doubles[0] = wide < 0 ? 0 : wide;
        doubles[1] = wide < 0 ? -wide : wide;
        doubles[2] = wide > 0 ? 1 : wide;
      })"},
                                    withDevice({}));
  ASSERT_TRUE(result.ok()) << result.log;
  requireValid(result.words, withDevice({}).target);
  std::vector<float> floats{-0.0F, 1, 1};
  std::vector<double> doubles{-0.0, 1, 1};
  Program::fromSpirv(result.words).run("k", {.global = {1}}, {buffer(floats), buffer(doubles)});
  const auto isNegativeZero = testing::Truly([](double x) { return x == 0 && std::signbit(x); });
  EXPECT_THAT(floats, testing::Each(isNegativeZero));
  EXPECT_THAT(doubles, testing::Each(isNegativeZero));
}

TEST(BuiltPrograms, NoLoopBecomesACallOfTheProgramsOwnStrlen) {
  for (const char* level : {"", "-O2"}) {
    const SourceResult result = build({.text = R"(
        __attribute__((noinline)) size_t strlen(const char* text) { return 50; }
        kernel void k(global int* values, int2 pair) {
          char text[8] = "abcdefg";
          text[values[get_global_id(0)]] = 0;
          size_t length = 0;
          while (text[length] != 0) ++length;
          values[get_global_id(0)] = length + strlen(text);
        })",
                                       .buildOptions = level},
                                      withDevice({}));
    EXPECT_EQ(resultsOf(result.words, "k"), (Numbers{51, 52, 53, 54})) << level;
  }
}

TEST(BuiltPrograms, EachFileCallsItsOwnInlineFunction) {
  const SourceResult other = ocl2spv::compile(
      {.text = "inline int next(int x) { return x + 1000; } int far(int x) { return next(x); }", .buildOptions = "-O0"},
      withDevice({}));
  const SourceResult own = ocl2spv::compile({.text = R"(
      typedef struct { int first, second; } Pair;
      inline int next(int x) { return x + 1; }
      extern inline int twice(int x) { return 2 * x; }
      int thrice(int x);
      inline int thrice(int x) { return 3 * x; }
      int far(int x);
      kernel void k(global int* values, Pair pair) {
        global int* mine = values + get_global_id(0);
        *mine = far(thrice(twice(next(*mine))));
      })",
                                             .buildOptions = "-O0"},
                                            withDevice({}));
  const std::vector<Input> objects{{"other", other.bitcode}, {"own", own.bitcode}};
  EXPECT_EQ(resultsOf(translate(objects, withDevice({})).words, "k"), (Numbers{1012, 1018, 1024, 1030}));
}

TEST(BuiltPrograms, TheNullEventIsNotValid) {
  SKIP_WITHOUT("__opencl_c_device_enqueue");
  const SourceResult result = build({.text = R"(
      typedef struct { int first, second; } Pair;
      kernel void k(global int* values, Pair pair) {
        clk_event_t none = CLK_NULL_EVENT;
        values[get_global_id(0)] = is_valid_event(none) + 2 * (none == CLK_NULL_EVENT);
      })",
                                     .buildOptions = "-cl-std=CL2.0"});
  ASSERT_TRUE(result.ok()) << result.log;
  EXPECT_EQ(resultsOf(result.words, "k"), (Numbers{2, 2, 2, 2}));
}

TEST(BuiltPrograms, LocalMemoryStartsAsZeroOnRequest) {
  const SourceResult result = build({.text = R"(
      typedef struct { int first, second; } Pair;
      kernel void k(global int* values, Pair pair) {
        local int sum;
        atomic_add(&sum, values[get_global_id(0)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        values[get_global_id(0)] = sum;
      })",
                                     .buildOptions = "-cl-zero-init-local-mem-vars"},
                                    withDevice({}));
  for (int launch = 0; launch < 2; ++launch) EXPECT_EQ(resultsOf(result.words, "k"), (Numbers{10, 10, 10, 10}));
}

}  // namespace
}  // namespace ocl2spv::test
