// What a runtime does to the source library: many threads, and many compilations.
#include <gtest/gtest.h>
#include <ocl2spv/source.hpp>

#include <array>
#include <cstddef>
#include <string>

#include "harness/long_life.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

constexpr std::size_t kProgramCount = 5;

std::string outcomeOf(std::size_t index) {
  const std::array<Source, kProgramCount> programs{{
      {.text = "kernel void k(global float* p, int n) { for (int i = 0; i < n; ++i) p[i] = sin(p[i]); }"},
      {.text = "#include <a.h>\nkernel void k(global int* p) { *p = A; }",
       .buildOptions = "-g",
       .headers = {{"a.h", "#define A 1"}}},
      {.name = "a.clcpp",
       .text = "template <int N> int f() { return N; } kernel void k(global int* p) { *p = f<2>(); }"},
      {.text = "kernel void k(global int* p) { *p = nothing; }"},
      {.text = "kernel void k() {}", .buildOptions = "-cl-unheard-of"},
  }};
  const SourceResult result = build(programs.at(index));
  EXPECT_EQ(result.ok(), index < 3) << result.log;
  return result.log + std::string(asBytes(result.words));
}

TEST(SourceHost, EightThreadsGiveTheSameBytesAsOne) { expectSameFromEightThreads(kProgramCount, outcomeOf); }

TEST(SourceHost, TwoThousandCompilationsDoNotGrowItsMemory) { expectNoGrowth(2000, kProgramCount, outcomeOf); }

}  // namespace
}  // namespace ocl2spv::test
